// Package native has the rules of the built-in games, compiled into the bot. A bot that imports it
// needs a C compiler.
//
// A bad text, action, seat or count gives an [Error]. The same seed gives the same draws on every
// machine.
package native

/*
#cgo CFLAGS: -O2 -g0
// It brings popcnt, whose own flag cgo refuses.
#cgo amd64 CFLAGS: -msse4.2
#include "pyramid_rules.h"

// Without these, the arguments of a search's calls would move to the heap.
#cgo noescape pr_check
#cgo nocallback pr_check
#cgo noescape pr_children
#cgo nocallback pr_children
#cgo noescape pr_hash
#cgo nocallback pr_hash
#cgo noescape pr_legal_actions
#cgo nocallback pr_legal_actions
#cgo noescape pr_play
#cgo nocallback pr_play
#cgo noescape pr_play_both
#cgo nocallback pr_play_both
#cgo noescape pr_random_action
#cgo nocallback pr_random_action
*/
import "C"

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"
	"unsafe"

	"bot/arena"
)

func init() {
	arena.WantsPositionText = true
}

// A State is a position, with its game and options. It never changes. Copy it, compare it with ==,
// or use it as a map's key.
type State struct{ raw C.pr_state }

// An Action means the same in every position of one game.
type Action int32

// An Error is a refusal of the rules.
type Error int32

func (e Error) Error() string { return C.GoString(C.pr_error_text(C.int32_t(e))) }

// ErrNotBuiltIn is what [Imagine] returns in a game that the native rules don't have.
var ErrNotBuiltIn = errors.New("the native rules have only the built-in games")

// SeesAll is the seat for which [State.Text] hides nothing.
const SeesAll = -1

// Imagine returns the turn's position. What is hidden is drawn anew on each call.
func Imagine(turn *arena.Turn) (State, error) {
	if turn.Prompt.PositionText == "" {
		return State{}, ErrNotBuiltIn
	}
	return Parse(turn.Prompt.PositionText, turn.Rand.Uint64())
}

// Start returns the start of a game, such as "ambush" or "infiltrate,turn_limit=50".
func Start(game string) (state State, err error) {
	result := C.pr_start(chars(game), narrow(len(game)), &state.raw)
	return state, checkText(result, game)
}

// Parse returns the position that a text describes. Each ? is drawn from what fits.
func Parse(text string, seed uint64) (state State, err error) {
	result := C.pr_parse_position(chars(text), narrow(len(text)), (*C.uint64_t)(&seed), &state.raw)
	return state, checkText(result, text)
}

// Game returns which game this is.
func (s *State) Game() Game { return Game(s.raw.game) }

// Seats returns how many seats the game has.
func (s *State) Seats() int { return int(s.raw.seats) }

// IsOver reports whether the match has ended.
func (s *State) IsOver() bool { return s.raw.to_act == 0 }

// Mover returns the seat that acts, or false at the end and where both decide at once.
func (s *State) Mover() (int, bool) {
	return int(s.raw.to_act / 2), s.raw.to_act != 0 && s.raw.to_act != 3
}

// Rank returns 1 plus the number of seats that did better. It is 0 until the end.
func (s *State) Rank(seat int) int { return bySeat(s.raw.ranks[:], seat) }

// Score returns a seat's score, or 0 if it has none.
func (s *State) Score(seat int) int { return bySeat(s.raw.scores[:], seat) }

// LegalActions returns a seat's actions in the referee's order. A Pyramid Ball program has too
// many to list.
func (s *State) LegalActions(seat int) ([]Action, error) {
	var actions [C.PR_MAX_ACTIONS]Action
	count := C.pr_legal_actions(&s.raw, narrow(seat), (*C.pr_action)(&actions[0]))
	return slices.Clone(actions[:max(count, 0)]), check(count)
}

// IsLegal reports whether the seat may play this action now.
func (s *State) IsLegal(seat int, action Action) bool {
	return C.pr_check(&s.raw, narrow(seat), C.pr_action(action)) == 0
}

// RandomAction returns a legal action, even where there are too many to list.
func (s *State) RandomAction(seat int, seed uint64) (Action, error) {
	action := C.pr_random_action(&s.raw, narrow(seat), (*C.uint64_t)(&seed))
	return Action(action), check(action)
}

// Play returns the position after the mover's action.
func (s *State) Play(action Action) (next State, err error) {
	err = check(C.pr_play(&s.raw, C.pr_action(action), &next.raw))
	return next, err
}

// PlayBoth returns the position after seats 0 and 1 have decided at once.
func (s *State) PlayBoth(first, second Action) (next State, err error) {
	err = check(C.pr_play_both(&s.raw, C.pr_action(first), C.pr_action(second), &next.raw))
	return next, err
}

type family struct {
	actions  [C.PR_MAX_CHILDREN]Action
	children [C.PR_MAX_CHILDREN]State
}

var families = sync.Pool{New: func() any { return new(family) }}

// Children yields each of the mover's actions with the position after it, and nothing if there is
// no mover. It calls into C once, so it is faster than Play for a search that visits them all.
func (s *State) Children() iter.Seq2[Action, State] {
	return func(yield func(Action, State) bool) {
		f := families.Get().(*family)
		for place := range C.pr_children(&s.raw, (*C.pr_action)(&f.actions[0]), &f.children[0].raw) {
			if !yield(f.actions[place], f.children[place]) {
				break
			}
		}
		families.Put(f)
	}
}

// Action returns the action that a text spells, whether or not it is legal now.
func (s *State) Action(text string) (Action, error) {
	action := C.pr_parse_action(&s.raw, chars(text), narrow(len(text)))
	return Action(action), checkText(action, text)
}

// Spell returns an action in the game's notation, as Act returns it.
func (s *State) Spell(action Action) (string, error) {
	return written(func(text *C.char) C.int32_t { return C.pr_format_action(&s.raw, C.pr_action(action), text) })
}

// Text returns the position on one line, as a seat or [SeesAll] sees it.
func (s *State) Text(seat int) (string, error) {
	return written(func(text *C.char) C.int32_t { return C.pr_format_position(&s.raw, narrow(seat), text) })
}

// Square returns the name of a piece's place, such as "c3".
func (s *State) Square(column, row int) (string, error) {
	return written(func(text *C.char) C.int32_t { return C.pr_format_square(&s.raw, narrow(column), narrow(row), text) })
}

// Redraw returns a position that the seat can't tell from this one.
func (s *State) Redraw(seat int, seed uint64) (guess State, err error) {
	err = check(C.pr_redraw(&s.raw, narrow(seat), (*C.uint64_t)(&seed), &guess.raw))
	return guess, err
}

// Perft returns how many ways there are to play depth more decisions.
func (s *State) Perft(depth int) (int64, error) {
	total := C.pr_perft(&s.raw, narrow(depth))
	return int64(max(total, 0)), check(C.int32_t(min(total, 0)))
}

// Hash returns 64 bits that are the same in every kit.
func (s *State) Hash() uint64 { return uint64(C.pr_hash(&s.raw)) }

func bySeat(values []C.uint8_t, seat int) int {
	if seat < 0 || seat >= len(values) {
		return 0
	}
	return int(values[seat])
}

func check(result C.int32_t) error {
	if result < 0 {
		return Error(result)
	}
	return nil
}

func checkText(result C.int32_t, text string) error {
	if result < 0 {
		return fmt.Errorf("%.100q: %w", text, Error(result))
	}
	return nil
}

func written(write func(*C.char) C.int32_t) (string, error) {
	var text [C.PR_MAX_POSITION_TEXT]C.char
	length := write(&text[0])
	return C.GoStringN(&text[0], C.int(max(length, 0))), check(length)
}

func chars(text string) *C.char { return (*C.char)(unsafe.Pointer(unsafe.StringData(text))) }

// narrow keeps a huge number out of range, where a conversion would wrap it.
func narrow(number int) C.int32_t { return C.int32_t(min(max(number, math.MinInt32), math.MaxInt32)) }
