package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"bot/arena"
	"bot/arena/native"
)

const (
	win      = 100_000
	infinity = 100 * win
	maxDepth = 30
	// maxPositions is the most that one decision looks at. Raise it to use more of a long clock.
	maxPositions = 200_000
	// guesses is how many answers of the other seat to try, where both decide at once.
	guesses = 20
	// maxPlayouts is the most random matches for one decision, in a game that is not built in.
	maxPlayouts = 200
)

// A myBot plays one match.
type myBot struct{}

// Act returns the action to play, or "forfeit" to resign.
func (b *myBot) Act(turn *arena.Turn) string {
	if len(turn.LegalActions) == 1 {
		return turn.LegalActions[0]
	}
	state, err := native.Imagine(turn)
	if errors.Is(err, native.ErrNotBuiltIn) {
		return byPlayouts(turn)
	}
	s := newSearch(turn, must(state, err))
	if _, ok := state.Mover(); !ok {
		return must(state.Spell(s.chooseInSecret()))
	}
	return must(state.Spell(s.deepen()))
}

// A budget says when to stop thinking. It leaves room for later turns and for a busy machine.
type budget struct {
	turn    *arena.Turn
	reserve time.Duration
}

func newBudget(turn *arena.Turn) budget {
	left, _ := turn.TimeLeft()
	if turn.Match.TimeControl.GetPerMove() {
		return budget{turn, left - left/3}
	}
	return budget{turn, left - left/30}
}

func (b budget) isSpent() bool {
	left, hasClock := b.turn.TimeLeft()
	return hasClock && left <= b.reserve
}

// A search is alpha-beta for one decision, in one guess at whatever is hidden.
type search struct {
	turn      *arena.Turn
	budget    budget
	root      native.State
	facts     native.Facts
	homes     []native.Piece
	actions   []native.Action
	killers   [maxDepth]native.Action
	positions int
	stopped   bool
}

func newSearch(turn *arena.Turn, root native.State) *search {
	s := &search{turn: turn, budget: newBudget(turn), root: root, facts: root.Facts()}
	for piece := range root.Pieces() {
		if piece.Kind == native.Home {
			s.homes = append(s.homes, piece)
		}
	}
	// Equals are chosen between at random.
	for _, place := range turn.Rand.Perm(len(turn.LegalActions)) {
		s.actions = append(s.actions, must(root.Action(turn.LegalActions[place])))
	}
	return s
}

// evaluate says how good a position is for this bot. Write a better one for your game.
func (s *search) evaluate(state *native.State) (value int) {
	for seat := range state.Seats() {
		value += win * (state.Rank(seat) - state.Rank(s.turn.Seat))
		value += 100 * (state.Score(s.turn.Seat) - state.Score(seat))
	}
	if state.IsOver() || state.Game() == native.Ambush {
		return value
	}
	for piece := range state.Pieces() {
		if int(piece.Seat) == s.turn.Seat {
			value += s.worth(piece)
		} else {
			value -= s.worth(piece)
		}
	}
	return value
}

// worth says what a piece is worth to its own seat.
func (s *search) worth(piece native.Piece) int {
	switch {
	case piece.Kind == native.Ball:
		return 60 - 5*s.rowsToGo(piece)
	case piece.Kind != native.Pyramid:
		return 0
	case s.root.Game() != native.Infiltrate:
		return 20 + int(piece.Size)*(12-s.stepsToAHome(piece))
	case !piece.Is(native.Top):
		return 0
	}
	gained := 5 - s.rowsToGo(piece)
	if piece.Size == 1 {
		return 3 + gained
	}
	return 10 + 2*gained*gained
}

func (s *search) rowsToGo(piece native.Piece) int {
	return abs(int(s.facts.GoalRow[piece.Seat]) - int(piece.Row))
}

func (s *search) stepsToAHome(piece native.Piece) int {
	least := 10
	for _, home := range s.homes {
		if home.Seat != piece.Seat {
			q, r := int(home.Column-piece.Column), int(home.Row-piece.Row)
			least = min(least, (abs(q)+abs(r)+abs(q+r))/2)
		}
	}
	return least
}

// deepen looks one decision deeper each time, until the budget is spent.
func (s *search) deepen() native.Action {
	depth, best := 0, 0
	for ; depth < maxDepth && !s.stopped && abs(best) < win; depth++ {
		floor := -infinity
		for place, action := range s.actions {
			value := s.value(must(s.root.Play(action)), depth, floor, infinity)
			if !s.stopped && value > floor {
				best, floor = value, value
				// The best goes first, so that the next depth tries it first.
				copy(s.actions[1:], s.actions[:place])
				s.actions[0] = action
			}
		}
	}
	s.turn.Note(fmt.Sprint("depth ", depth), float64(best))
	return s.actions[0]
}

// value says what a position is worth if all the other seats play against this one.
func (s *search) value(state native.State, depth, floor, ceiling int) int {
	if s.positions++; s.positions%256 == 0 { // Reading the clock costs more than a move.
		s.stopped = s.stopped || s.positions > maxPositions || s.budget.isSpent()
	}
	if state.IsOver() {
		return s.evaluate(&state) * (1 + depth) // A quick win is the best.
	}
	mover, hasMover := state.Mover()
	if s.stopped || depth == 0 || !hasMover {
		return s.evaluate(&state)
	}
	replies := must(state.LegalActions(mover))
	// Trying every space to remove after a capture would hide the recapture.
	if len(s.homes) > 0 && state.Facts().Phase == native.FollowUp {
		return s.value(must(state.Play(replies[0])), depth, floor, ceiling)
	}
	// What ended the last search at this depth may well end this one.
	if place := slices.Index(replies, s.killers[depth]); place > 0 {
		replies[0], replies[place] = replies[place], replies[0]
	}
	for _, reply := range replies {
		value := s.value(must(state.Play(reply)), depth-1, floor, ceiling)
		if mover == s.turn.Seat {
			floor = max(floor, value)
		} else {
			ceiling = min(ceiling, value)
		}
		if floor >= ceiling {
			s.killers[depth] = reply
			break
		}
	}
	if mover == s.turn.Seat {
		return floor
	}
	return ceiling
}

// chooseInSecret returns the action that does best against some random answers of the other seat.
func (s *search) chooseInSecret() native.Action {
	if s.root.Game() == native.Infiltrate {
		return must(s.root.Action("SSSSMMMML"))
	}
	totals := make([]int, len(s.actions))
	for guess := 0; guess < guesses && !s.budget.isSpent(); guess++ {
		answer := must(s.root.RandomAction(1-s.turn.Seat, s.turn.Rand.Uint64()))
		for place, action := range s.actions {
			both := [2]native.Action{answer, answer}
			both[s.turn.Seat] = action
			after := must(s.root.PlayBoth(both[0], both[1]))
			totals[place] += s.evaluate(&after)
		}
	}
	return s.actions[slices.Index(totals, slices.Max(totals))]
}

// byPlayouts is for a game that is not built in. It returns the action that wins most random matches.
func byPlayouts(turn *arena.Turn) string {
	budget := newBudget(turn)
	positions, err := turn.Rules.Imagine(1)
	if err != nil { // Some games with secrets can't be imagined.
		turn.Notef("%v", err)
		return turn.LegalActions[turn.Rand.IntN(len(turn.LegalActions))]
	}
	moves := must(turn.Rules.Expand(positions[0]))
	turn.Rand.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	points := make([]float64, len(moves))
	for played := 0; played < maxPlayouts && !budget.isSpent(); played++ {
		place := played % len(moves)
		outcomes := must(turn.Rules.Playouts(moves[place:place+1], 1, 200))
		points[place] += outcomes[0].Points[turn.Seat] - 0.5
	}
	return moves[slices.Index(points, slices.Max(points))].Action
}

// must panics on an error. That costs this match alone, and the log shows why.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func abs(number int) int { return max(number, -number) }
