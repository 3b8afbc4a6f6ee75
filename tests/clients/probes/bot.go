package main

import (
	"fmt"

	"bot/arena"
	"bot/pb"
)

// myBot does what its first legal action says, to show what the kit has given it.
type myBot struct{ turns int }

func (b *myBot) Act(turn *arena.Turn) string {
	b.turns++
	switch turn.LegalActions[0] {
	case "see":
		return see(turn)
	case "history":
		history := ""
		for _, played := range turn.History {
			history += fmt.Sprintf("%d%s,", played.Seat, played.Action)
		}
		return history
	case "random":
		return fmt.Sprint(turn.Rand.Int())
	case "time":
		if left, ok := turn.TimeLeft(); ok {
			return fmt.Sprint(int(left.Seconds()))
		}
		return "none"
	case "turns":
		return fmt.Sprint(b.turns)
	}
	panic("out of ideas")
}

func see(turn *arena.Turn) string {
	switch seen := turn.Observation.(type) {
	case *pb.AmbushObservation:
		return seen.Stacks[0].Square
	case *pb.CaptureTheFlagObservation:
		return seen.Players[0].Pyramids[0].Space
	case *pb.InfiltrateObservation:
		return seen.Stacks[0].Square
	case *pb.MartianStrategoObservation:
		return seen.Nests[0].Square
	case *pb.PyramidBallObservation:
		return seen.Pause.Programs[0].Action
	}
	return "unknown"
}
