// Package arena connects a Bot to the referee.
package arena

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"bot/pb"
)

// Chance is the seat of a die or a card, in a history or a position's ToAct. It is -1 as a uint32.
const Chance uint32 = math.MaxUint32

// WantsPositionText has the referee fill Prompt.PositionText. Importing bot/arena/native sets it.
var WantsPositionText bool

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
	// Observation is the position, such as a *pb.AmbushObservation. It is a *pb.JsonObservation
	// for a game in one file, and nil for a plug-in whose schema is not in proto/.
	Observation proto.Message
	// LegalActions is never empty. It is only a sample unless Prompt.LegalActionsComplete.
	LegalActions []string
	// History is every action of the match so far, with "?" for one that is hidden.
	History []*pb.PlayedAction
	// Rand is seeded by the referee. A bot that draws only from it plays the same way again.
	Rand *rand.Rand
	// Parameters are the numbers that the user gave to this bot, as `arena tune` does.
	Parameters map[string]float64
	// Rules looks ahead in any game, for a bot with `rules = true` in its bot.toml. For a built-in
	// game, bot/arena/native is far faster.
	Rules *Rules
	// Match is the referee's own message, with the game's options and the time control.
	Match *pb.MatchStart
	// Prompt is the referee's own message, with every seat's clock.
	Prompt *pb.Prompt

	countdown countdown
	notes     []string
	value     *float64
}

// TimeLeft returns what is on this seat's clock now, or false if the match has no clocks.
// With several matches at once, it is this one's share. On the cpu clock it falls with processor time.
func (t *Turn) TimeLeft() (time.Duration, bool) {
	if len(t.Prompt.SecondsLeft) == 0 {
		return 0, false
	}
	return t.countdown.left(), true
}

// Note keeps what the bot thought beside this decision, in the match's record. No opponent sees it.
// The value is the bot's own estimate, higher being better for it. Each call adds a line.
func (t *Turn) Note(text string, value float64) {
	t.Notef("%s", text)
	t.value = &value
}

// Notef adds a line to the note, formatted as by [fmt.Sprintf], and gives no value.
func (t *Turn) Notef(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); line != "" {
		t.notes = append(t.notes, line)
	}
}

// unpack returns nil for a plug-in's game, which can still be played from its legal actions.
func unpack(packed *anypb.Any) proto.Message {
	observation, err := packed.UnmarshalNew()
	if err != nil {
		return nil
	}
	return observation
}
