// Package arena connects a Bot to the referee.
package arena

import (
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	"bot/pb"
)

// A Bot plays one match.
type Bot interface {
	// Act returns the action to play, or "forfeit" to resign. A panic forfeits the match.
	Act(turn *Turn) string
}

// A Turn is all that a seat knows when it owes a decision.
type Turn struct {
	// Game is the game's id, such as "ambush".
	Game string
	// Seat is the seat that this bot plays, counting from 0.
	Seat int
	// Observation is the position, such as a *pb.AmbushObservation. It is nil for a game whose
	// schema is not in proto/.
	Observation proto.Message
	// LegalActions is never empty. It is only a sample unless Prompt.LegalActionsComplete.
	LegalActions []string
	// History is every action of the match so far, with "?" for one that is hidden.
	History []*pb.PlayedAction
	// Rand is seeded by the referee. A bot that draws only from it plays the same way again.
	Rand *rand.Rand
	// Match is the referee's own message, with the game's options and the time control.
	Match *pb.MatchStart
	// Prompt is the referee's own message, with every seat's clock.
	Prompt *pb.Prompt

	arrived time.Time
}

// TimeLeft returns what is on this seat's clock now, or false if the match has no clocks.
func (t *Turn) TimeLeft() (time.Duration, bool) {
	if len(t.Prompt.SecondsLeft) == 0 {
		return 0, false
	}
	clock := time.Duration(t.Prompt.SecondsLeft[t.Seat] * float64(time.Second))
	return max(0, clock-time.Since(t.arrived)), true
}
