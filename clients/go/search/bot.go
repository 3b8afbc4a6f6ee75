package main

import (
	"cmp"
	"fmt"
	"slices"

	"bot/arena"
	"bot/pb"
)

// candidates is how many of the best-looking actions are tried against every reply.
const candidates = 8

// A myBot plays one match, and looks two actions ahead.
type myBot struct{}

// Act returns the action to play, or "forfeit" to resign.
func (b *myBot) Act(turn *arena.Turn) string {
	best, err := search(turn)
	if err != nil {
		panic(err) // It costs this match alone, and the log shows why.
	}
	return best
}

func search(turn *arena.Turn) (string, error) {
	// Stop early once a twentieth of the clock is spent.
	clock, _ := turn.TimeLeft()
	reserve := clock - clock/20

	// One guess at what is hidden. More would be steadier.
	guesses, err := turn.Rules.Imagine(1)
	if err != nil {
		return "", err
	}
	moves, err := turn.Rules.Expand(guesses[0])
	if err != nil {
		return "", err
	}
	// The best-looking first, and equals in a random order.
	turn.Rand.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	slices.SortStableFunc(moves, func(a, b *pb.Position) int { return byValue(b, a) })

	best, bestValue, tried := moves[0], moves[0].Value, 0
	for _, move := range moves[:min(candidates, len(moves))] {
		if left, _ := turn.TimeLeft(); left < reserve {
			break
		}
		value, err := afterReply(turn, move)
		if err != nil {
			return "", err
		}
		if tried == 0 || value > bestValue {
			best, bestValue = move, value
		}
		tried++
	}
	turn.Note(fmt.Sprintf("tried %d of %d actions", tried, len(moves)), bestValue)
	return best.Action, nil
}

// afterReply returns a position's value once the next seat has done its best.
// Value is the built-in bots' opinion. To form your own, use turn.Rules.Observe.
func afterReply(turn *arena.Turn, position *pb.Position) (float64, error) {
	if len(position.ToAct) == 0 {
		return position.Value, nil
	}
	replies, err := turn.Rules.Expand(position)
	if err != nil {
		return 0, err
	}
	if int(position.ToAct[0]) == turn.Seat {
		return slices.MaxFunc(replies, byValue).Value, nil
	}
	return slices.MinFunc(replies, byValue).Value, nil
}

func byValue(a, b *pb.Position) int {
	return cmp.Compare(a.Value, b.Value)
}
