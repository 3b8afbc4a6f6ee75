package native

/*
#include "pyramid_rules.h"

#cgo noescape pr_get_facts
#cgo nocallback pr_get_facts
#cgo noescape pr_pieces
#cgo nocallback pr_pieces
#cgo noescape pr_playouts
#cgo nocallback pr_playouts
*/
import "C"

import (
	"iter"
	"unsafe"
)

// A Game is one of the built-in games.
type Game uint8

// The games.
const (
	Ambush Game = iota + 1
	Infiltrate
	CaptureTheFlag
	CaptureTheFlag3p
	MartianStratego
	MartianStrategoScrambled
	PyramidBall
	PyramidBallAdvanced
)

// A Kind says what a piece is.
type Kind uint8

// The kinds.
const (
	Pyramid  Kind = iota
	Home          // Capture the Flag: the home of a seat that is still in
	Removed       // Capture the Flag: a space that has left the board
	Mountain      // Martian Stratego
	Ball          // Pyramid Ball. Its seat is the one that attacks
)

// A Colour beats the next, and blue beats red.
type Colour uint8

// The colours of Martian Stratego.
const (
	NoColour Colour = iota
	Red
	Yellow
	Green
	Blue
)

// A Flag is something that may be true of a piece.
type Flag uint8

// The flags.
const (
	Top     Flag = 1 << iota // it tops its stack, or fights for its nest
	Visible                  // it adds to an Ambush stack, or both seats know its colour
	Resting                  // it has moved in this Infiltrate turn, or is stunned
	Pending                  // its Ambush stack is threatened, or its nest must retreat
	Carrier                  // it has the ball
)

// A Piece is something on the board. On a square board a1 is column 0, row 0. In Capture the Flag
// they are q and r from the centre, to the east and the south-east. Its layout is pr_piece's.
type Piece struct {
	Kind        Kind
	Seat        uint8
	Size        uint8 // a pyramid's pips: 1, 2 or 3
	Column, Row int8
	Height      uint8 // how many pyramids lie under it
	Colour      Colour
	Flags       Flag
}

// Is reports whether the piece has the flag.
func (p Piece) Is(flag Flag) bool { return p.Flags&flag != 0 }

// Pieces yields what is on the board, each stack from the bottom up.
func (s *State) Pieces() iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		var pieces [C.PR_MAX_PIECES]Piece
		for place := range C.pr_pieces(&s.raw, (*C.pr_piece)(unsafe.Pointer(&pieces[0]))) {
			if !yield(pieces[place]) {
				return
			}
		}
	}
}

// A Phase is a kind of decision.
type Phase uint8

// The phases. The last four are Pyramid Ball's.
const (
	Over     Phase = iota
	Setup          // both seats choose an army or colours
	Deploy         // Infiltrate
	Move           // an ordinary move
	FollowUp       // choose a capture, remove a space, retreat, or place the ball
	Toss
	Side
	Program
	Pick
)

// Facts are what is not on the board. Arrays are by seat, and what a game lacks is 0. Its layout is
// pr_facts'.
type Facts struct {
	Turns    uint16 // those that count towards the limit
	Limit    uint16
	Phase    Phase
	Locked   uint8       // the coaster that can't turn: sw, se, nw and ne, from 1
	InHand   [2][3]uint8 // by pips - 1: Ambush's tree tops, or Infiltrate's reserves
	Captured [2][4]uint8 // by colour - 1: how many it has taken
	GoalRow  [2]uint8    // the row that it heads for
	Closed   [2]uint8    // 1 if that row is closed to it
	Specials [2]uint8    // those held: dash 1, quick 2 and blitz 4
	Picked   [2]uint8    // those picked, spent or not
	Fouls    [2]uint8    // its fouls in a row
	Out      [3]uint8    // 1 for the first seat out, and 2 for the next
	_        [7]uint8
}

// Facts returns what is not on the board.
func (s *State) Facts() (facts Facts) {
	C.pr_get_facts(&s.raw, (*C.pr_facts)(unsafe.Pointer(&facts)))
	return facts
}

// An Outcome says how some random matches ended. Its layout is pr_outcome's.
type Outcome struct {
	Points  [3]float64 // the mean by seat, from 0 for last to 1
	Scores  [2]float64 // the mean by seat
	Actions uint64     // how many were played in all
}

// Playouts finishes the match count times at random.
func (s *State) Playouts(count int, seed uint64) (outcome Outcome, err error) {
	err = check(C.pr_playouts(&s.raw, narrow(count), (*C.uint64_t)(&seed), (*C.pr_outcome)(unsafe.Pointer(&outcome))))
	return outcome, err
}
