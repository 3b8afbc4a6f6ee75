package main

import (
	"encoding/json"
	"slices"

	"bot/arena"
	"bot/pb"
)

// A myBot plays one match. Give it fields for what it should remember between turns.
type myBot struct{}

// Act returns the action to play, or "forfeit" to resign.
func (b *myBot) Act(turn *arena.Turn) string {
	// Each game has its own type of observation, described in proto/.
	switch position := turn.Observation.(type) {
	case *pb.AmbushObservation:
		if position.Turn == 0 && slices.Contains(turn.LegalActions, "S@c3") {
			return "S@c3"
		}
	case *pb.JsonObservation: // a game in one file
		var seen struct{ Roll int }
		if turn.Game == "climb" && json.Unmarshal([]byte(position.Json), &seen) == nil {
			if seen.Roll == 1 && slices.Contains(turn.LegalActions, "push") {
				return "push"
			}
			return "climb"
		}
	}
	return turn.LegalActions[turn.Rand.IntN(len(turn.LegalActions))]
}
