package main

import (
	"fmt"
	"math"
	"os"
	"strings"
	"time"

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
	case "note":
		turn.Note("é \\n\nsecond", 0.1)
		turn.Note("", -2.5e-7)
		turn.Notef("%s", "third")
		return "noted"
	case "essay":
		turn.Notef("%s", strings.Repeat("🔺", 300_000))
		return "written"
	case "wait":
		fmt.Fprintln(os.Stderr, "thinking")
		for {
			if _, err := os.Stat(turn.LegalActions[1]); err == nil {
				return "waited"
			}
			time.Sleep(10 * time.Millisecond)
		}
	case "ahead":
		return ahead(turn)
	}
	panic("out of ideas")
}

func ahead(turn *arena.Turn) string {
	guesses := must(turn.Rules.Imagine(3))
	children := must(turn.Rules.Expand(guesses[0]))
	after := must(turn.Rules.Advance(guesses[0], turn.LegalActions[1:]...))
	seen := must(turn.Rules.Observe([]*pb.Position{after}))[0].(*pb.AmbushObservation)
	outcome := must(turn.Rules.Playouts([]*pb.Position{after}, 5, 2))[0]
	return fmt.Sprintf("%v,%v,%v,%v,%v,%v,%v,%v,%v,%v",
		len(guesses), len(guesses[0].LegalActions), len(children), children[0].Action, after.ToAct[0],
		after.Scores[1], math.Round(after.Value), seen.Turn, outcome.Playouts, outcome.Points[1])
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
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
