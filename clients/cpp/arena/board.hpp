// What the native rules say of a position, for an evaluation of your own.
// Each type has the layout of its twin in pyramid_rules.h.
#pragma once

#include <array>
#include <cstdint>

namespace arena::native {

enum class Game : std::uint8_t {
  Ambush = 1,
  Infiltrate,
  CaptureTheFlag,
  CaptureTheFlag3p,
  MartianStratego,
  MartianStrategoScrambled,
  PyramidBall,
  PyramidBallAdvanced,
};

enum class Kind : std::uint8_t {
  Pyramid,
  Home,     // Capture the Flag: the home of a seat that is still in
  Removed,  // Capture the Flag: a space that has left the board
  Mountain, // Martian Stratego
  Ball,     // Pyramid Ball. Its seat is the one that attacks
};

// Each colour beats the next, and blue beats red.
enum class Colour : std::uint8_t { None, Red, Yellow, Green, Blue };

enum class Flag : std::uint8_t {
  Top = 1,      // it tops its stack, or fights for its nest
  Visible = 2,  // it adds to an Ambush stack, or both seats know its colour
  Resting = 4,  // it has moved in this Infiltrate turn, or is stunned
  Pending = 8,  // its Ambush stack is threatened, or its nest must retreat
  Carrier = 16, // it has the ball
};

// Something on the board. On a square board a1 is column 0, row 0. In Capture
// the Flag they are q and r from the centre, to the east and the south-east.
struct Piece {
  Kind kind;
  std::uint8_t seat;
  std::uint8_t size; // a pyramid's pips: 1, 2 or 3
  std::int8_t column;
  std::int8_t row;
  std::uint8_t height; // how many pyramids lie under it
  Colour colour;
  std::uint8_t flags;

  bool is(Flag flag) const { return flags & static_cast<unsigned>(flag); }
};

enum class Phase : std::uint8_t {
  Over,
  Setup,    // both seats choose an army or colours
  Deploy,   // Infiltrate
  Move,     // an ordinary move
  FollowUp, // choose a capture, remove a space, retreat, or place the ball
  Toss,     // the last four are Pyramid Ball's
  Side,
  Program,
  Pick,
};

// What is not on the board. Arrays are by seat. What a game lacks is 0.
struct Facts {
  template <int N> using Bytes = std::array<std::uint8_t, N>;

  std::uint16_t turns; // those that count towards the limit
  std::uint16_t limit;
  Phase phase;
  std::uint8_t locked; // the coaster that can't turn: sw, se, nw, ne from 1
  std::array<Bytes<3>, 2> in_hand;  // by pips - 1: tree tops, or reserves
  std::array<Bytes<4>, 2> captured; // by colour - 1: how many it has taken
  Bytes<2> goal_row;                // the row that it heads for
  Bytes<2> closed;                  // 1 if that row is closed to it
  Bytes<2> specials;                // those held: dash 1, quick 2 and blitz 4
  Bytes<2> picked;                  // those picked, spent or not
  Bytes<2> fouls;                   // its fouls in a row
  Bytes<3> out;                     // 1 for the first seat out, 2 for the next
  Bytes<7> unused;
};

// How some random matches ended.
struct Outcome {
  std::array<double, 3> points; // the mean by seat, from 0 for last to 1
  std::array<double, 2> scores; // the mean by seat
  std::uint64_t actions;        // how many were played in all
};

} // namespace arena::native
