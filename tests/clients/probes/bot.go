package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"time"

	"bot/arena"
	"bot/arena/native"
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
	case "describe":
		return describe(turn)
	case "misuse":
		return misuse()
	case "nap":
		before, _ := turn.TimeLeft()
		time.Sleep(400 * time.Millisecond)
		after, _ := turn.TimeLeft()
		for left := after; left > after-30*time.Millisecond; {
			left, _ = turn.TimeLeft()
		}
		return fmt.Sprint((before - after).Milliseconds())
	case "given":
		turn.Note(turn.Observation.(*pb.JsonObservation).Text, turn.Parameters["greed"])
		if turn.History[0].Seat == arena.Chance {
			return "chance"
		}
		return "a seat"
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

func describe(turn *arena.Turn) string {
	state, err := native.Imagine(turn)
	if errors.Is(err, native.ErrNotBuiltIn) {
		return "not built in"
	}
	bit := map[bool]int{true: 1}
	root := must(native.Parse(turn.Prompt.PositionText, 7))
	seat, hasMover := root.Mover()
	var next native.State
	if !hasMover {
		seat = 0
	}
	action := must(root.RandomAction(seat, 8))
	if hasMover {
		next = must(root.Play(action))
	} else {
		next = must(root.PlayBoth(action, must(root.RandomAction(1, 9))))
	}
	guess, outcome, facts := must(next.Redraw(1, 11)), must(next.Playouts(8, 10)), next.Facts()
	all := []any{
		must(state.Text(1)), must(root.Spell(must(root.Action(must(root.Spell(action)))))),
		bit[root.IsLegal(seat, action)], must(guess.Text(native.SeesAll)), next.Hash(), next.Seats(),
		bit[next.IsOver()], next.Rank(1), next.Score(1), outcome.Actions, 32 * outcome.Points[1],
		8 * outcome.Scores[1], facts.Turns, facts.Limit, facts.InHand[1][2], facts.GoalRow[0],
	}
	for p := range next.Pieces() {
		all = append(all, fmt.Sprintf("%s%d%d%d%d%d%d", must(next.Square(int(p.Column), int(p.Row))), p.Seat,
			p.Size, p.Height, bit[p.Kind == native.Pyramid], bit[p.Colour == native.Green], bit[p.Is(native.Top)]))
	}
	if hasMover {
		agreeing := 0
		for action, child := range root.Children() {
			agreeing += bit[child == must(root.Play(action))]
		}
		all = append(all, min(agreeing, len(must(root.LegalActions(seat)))), must(root.Perft(1)))
	}
	return fmt.Sprintf(strings.Repeat(";%v", len(all))[1:], all...)
}

func misuse() string {
	start := must(native.Start("ambush"))
	over := must(start.Play(must(start.Action("forfeit"))))
	return failure(native.Start("chess")) +
		failure(native.Parse(strings.Repeat("x", 100_000), 0)) +
		failure(start.Action("é")) +
		failure(start.Play(must(start.Action("L@c3")))) +
		failure(start.Play(-5)) +
		failure(start.LegalActions(1<<32)) +
		failure(over.Play(0)) +
		failure(start.Perft(99))
}

func failure[T any](_ T, err error) string { return fmt.Sprint(err, ";") }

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
	case *pb.JsonObservation:
		return seen.Json
	case *pb.PyramidBallObservation:
		return seen.Pause.Programs[0].Action
	}
	return "unknown"
}
