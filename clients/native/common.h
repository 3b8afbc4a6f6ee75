/* What the games share: the head of a state, bit sets, random numbers, and a game's functions. */
#ifndef PR_COMMON_H
#define PR_COMMON_H

#include <stdbool.h>
#include <stddef.h>

#include "pyramid_rules.h"
#include "text.h"

/* Each game reads a `pr_state` through a struct of its own, so those structs may alias it. */
#ifdef __GNUC__
#define OVERLAY __attribute__((may_alias))
#define INLINE static inline __attribute__((always_inline))
#else
#define OVERLAY
#define INLINE static inline
#endif

enum { SMALL = 1, MEDIUM = 2, LARGE = 3 };
enum { BOTH_SEATS = 3, NOWHERE = 63 };

/* How every game's struct begins. The first eight bytes are the public ones. */
typedef struct OVERLAY {
  uint8_t game, seats, to_act, ranks[PR_MAX_SEATS], scores[2];
  uint16_t turns, limit;
  uint8_t phase;
  uint8_t variant; /* The game's switch, if it has one: `toss`, or `mountains` in the centre. */
  uint8_t unused[2];
} Head;

INLINE Head *head_of(pr_state *state) { return (Head *)state; }
INLINE const Head *read_head(const pr_state *state) { return (const Head *)state; }

/* The seat to act, where only one does. */
INLINE int actor(const Head *head) { return head->to_act >> 1; }

INLINE void ask(Head *head, int seat, int phase) {
  head->to_act = (uint8_t)(1 << seat);
  head->phase = (uint8_t)phase;
}

INLINE void ask_both(Head *head, int phase) {
  head->to_act = BOTH_SEATS;
  head->phase = (uint8_t)phase;
}

/* Ends a match of two seats. `lead` is above 0 if seat 0 wins, and below 0 if seat 1 does. */
INLINE void finish(Head *head, int lead) {
  head->to_act = 0;
  head->phase = PR_OVER;
  head->ranks[0] = (uint8_t)(1 + (lead < 0));
  head->ranks[1] = (uint8_t)(1 + (lead > 0));
}

/* A seat's points in a finished match, in quarters: 0 for last, 4 for beating everyone. */
INLINE int quarter_points(const Head *head, int seat) {
  int halves = -1; /* It ties with itself. */
  for (int other = 0; other < head->seats; other++)
    halves += (head->ranks[other] >= head->ranks[seat]) + (head->ranks[other] > head->ranks[seat]);
  return head->seats == 2 ? 2 * halves : halves;
}

/* Bit sets. Square boards are eight bits wide, so a square is 8 * row + column. */

#define BIT(square) ((uint64_t)1 << (square))
#define EACH_BIT(rest, bits) for (uint64_t rest = (bits); rest; (rest) &= (rest) - 1)

INLINE int count_bits(uint64_t bits) {
#if defined(__POPCNT__) || (defined(__GNUC__) && !defined(__x86_64__))
  return __builtin_popcountll(bits);
#else
  bits -= bits >> 1 & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
  return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
#endif
}

/* The lowest member of a set that is not empty. */
INLINE int first_bit(uint64_t bits) {
#ifdef __GNUC__
  return __builtin_ctzll(bits);
#else
  return count_bits(~bits & (bits - 1));
#endif
}

INLINE int nth_bit(uint64_t bits, int n) {
  for (; n > 0; n--)
    bits &= bits - 1;
  return first_bit(bits);
}

INLINE bool has_bit(uint64_t bits, int square) { return bits >> square & 1; }

/* Moves each square by `step`, which may be negative. */
INLINE uint64_t shifted(uint64_t bits, int step) { return step > 0 ? bits << step : bits >> -step; }

INLINE int absolute(int number) { return number < 0 ? -number : number; }

/* Random numbers, by Steele, Lea and Flood's SplitMix64. */

INLINE uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}

INLINE uint64_t random_bits(uint64_t *seed) { return scramble(*seed += 0x9e3779b97f4a7c15U); }

/* Turns 32 random bits into a number from 0 to `count` - 1. */
INLINE int scaled(uint32_t bits, int count) {
  return (int)((uint64_t)bits * (uint32_t)count >> 32);
}

INLINE int random_below(uint64_t *seed, int count) {
  return scaled((uint32_t)random_bits(seed), count);
}

/* The 6x6 board of Ambush and Infiltrate. Its two spare columns keep a shift from wrapping. */

#define BOARD_6X6 UINT64_C(0x3f3f3f3f3f3f)

/* A square's place in an array of 36. */
INLINE int cell_of(int square) { return square - 2 * (square >> 3); }

INLINE pr_piece piece_on(int square, int kind, int seat, int size) {
  return (pr_piece){.kind = (uint8_t)kind,
                    .seat = (uint8_t)seat,
                    .size = (uint8_t)size,
                    .column = (int8_t)(square & 7),
                    .row = (int8_t)(square >> 3)};
}

/* One game's functions. They are given only seats that are to act, and `play` only legal actions.
 * Reading may be lax and writing may take any number: the caller checks that each undoes the
 * other. */
typedef struct {
  void (*start)(pr_state *);
  int (*list)(const pr_state *, pr_action *); /* Seats that act at once have the same list. */
  bool (*allows)(const pr_state *, int seat, pr_action);
  pr_action (*draw)(const pr_state *, int seat, uint64_t *seed);
  void (*play)(pr_state *, pr_action first, pr_action second);
  void (*forfeit)(pr_state *, pr_action first, pr_action second);
  pr_action (*read_action)(const pr_state *, Reader *);
  void (*write_action)(const pr_state *, pr_action, Writer *);
  bool (*read)(pr_state *, Reader *, uint64_t *seed); /* False for an impossible position. */
  void (*write)(const pr_state *, int seat, Writer *);
  int (*pieces)(const pr_state *, pr_piece *);
  void (*facts)(const pr_state *, pr_facts *);
} Rules;

/* With two seats, one that forfeits loses, and two that forfeit together draw. */
static void forfeit_of_two(pr_state *state, pr_action first, pr_action second) {
  Head *head = head_of(state);
  if (head->to_act == BOTH_SEATS)
    finish(head, (second == PR_FORFEIT) - (first == PR_FORFEIT));
  else
    finish(head, actor(head) ? 1 : -1);
}

/* For a game's `read`: sets the phase of an unfinished match, if the text named these seats. */
INLINE bool expect_actors(Head *head, int actors, int phase) {
  head->phase = (uint8_t)phase;
  return head->to_act == actors && head->turns < head->limit;
}

#endif
