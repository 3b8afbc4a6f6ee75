/* Ambush. */
#ifndef PR_AMBUSH_H
#define PR_AMBUSH_H

#include "stacks.h"

typedef struct OVERLAY {
  Head head;
  uint64_t held[2];
  /* By cell: the sizes as digits 1 to 3 in base 3, the top one last; then five bits of strength. */
  uint32_t stacks[36];
  uint8_t tops[2][3];
  uint8_t locked; /* 1 plus the coaster that the latest action turned, or 0. */
  uint8_t unused;
  uint64_t threats[4]; /* By direction, the middles of the sandwiches that wait for a choice. */
} Ambush;

/* An action is its kind, plus 64 * pips, plus a square or 4 * coaster + quarter turns. */
enum { AMBUSH_PLACE = 0, AMBUSH_TURN = 256, AMBUSH_CHOOSE = 512 };

static const int AMBUSH_STEPS[4] = {1, 7, 8, 9};
static const uint8_t AMBUSH_CENTRES[4] = {9, 12, 33, 36};
static const char AMBUSH_COASTERS[4][3] = {"sw", "se", "nw", "ne"};

INLINE int ambush_strength(const Ambush *game, int square) {
  return (int)(game->stacks[cell_of(square)] & 31);
}

INLINE int ambush_top(uint32_t sizes) { return (int)((sizes - 1) % 3) + 1; }

INLINE uint32_t ambush_stack(uint32_t sizes) {
  int strength = 0;
  int largest = 0;
  for (uint32_t rest = sizes; rest; rest = (rest - 1) / 3) {
    const int size = ambush_top(rest);
    largest = size > largest ? size : largest;
    strength += size == largest ? size : 0;
  }
  return sizes << 5 | (uint32_t)strength;
}

INLINE void ambush_put(Ambush *game, int seat, int size, int square) {
  uint32_t *stack = &game->stacks[cell_of(square)];
  *stack = *stack ? ambush_stack(3 * (*stack >> 5) + (uint32_t)size) : 33U * (uint32_t)size;
  game->held[seat] |= BIT(square);
}

INLINE void ambush_capture(Ambush *game, int square) {
  const int victim = has_bit(game->held[1], square);
  const uint32_t sizes = game->stacks[cell_of(square)] >> 5;
  game->head.scores[1 - victim] += (uint8_t)ambush_top(sizes);
  game->stacks[cell_of(square)] = ambush_stack((sizes - 1) / 3);
  game->held[victim] ^= (uint64_t)(sizes <= LARGE) << square;
}

INLINE void ambush_end_turn(Ambush *game) {
  Head *head = &game->head;
  if (++head->turns == head->limit)
    finish(head, head->scores[0] - head->scores[1]);
  else
    ask(head, head->turns & 1, PR_MOVE);
}

/* The opposing stacks that lie between `ends` and another stack of `seat`. */
INLINE uint64_t ambush_flanked(const Ambush *game, int seat, uint64_t ends) {
  const uint64_t own = game->held[seat];
  const uint64_t between = (ends << 1 & own >> 1) | (ends >> 1 & own << 1) |
                           (ends << 7 & own >> 7) | (ends >> 7 & own << 7) |
                           (ends << 8 & own >> 8) | (ends >> 8 & own << 8) |
                           (ends << 9 & own >> 9) | (ends >> 9 & own << 9);
  return between & game->held[1 - seat];
}

INLINE void ambush_place(Ambush *game, int seat, int size, int square) {
  ambush_put(game, seat, size, square);
  game->locked = 0;
  EACH_BIT (rest, ambush_flanked(game, seat, BIT(square))) {
    const int middle = first_bit(rest);
    const int ends = ambush_strength(game, square) + ambush_strength(game, 2 * middle - square);
    if (ends > ambush_strength(game, middle))
      ambush_capture(game, middle);
  }
  ambush_end_turn(game);
}

/* Those of `middles` that are in a sandwich along `step`. */
INLINE uint64_t ambush_sandwiches(const Ambush *game, int step, uint64_t middles) {
  const uint64_t first = game->held[0];
  const uint64_t second = game->held[1];
  middles &= (first & second << step & second >> step) | (second & first << step & first >> step);
  EACH_BIT (rest, middles) {
    const int middle = first_bit(rest);
    const int ends = ambush_strength(game, middle - step) + ambush_strength(game, middle + step);
    middles ^= (uint64_t)(ends <= ambush_strength(game, middle)) << middle;
  }
  return middles;
}

INLINE uint64_t ambush_coaster(int coaster) {
  return UINT64_C(0x070707) << (AMBUSH_CENTRES[coaster] - 9);
}

/* The middles of the lines along `step` that have a square on the coaster and a square off it. */
INLINE uint64_t ambush_crossing(int coaster, int step) {
  const uint64_t on = ambush_coaster(coaster);
  return (on | on << step | on >> step) & ~(on & on << step & on >> step);
}

INLINE uint64_t ambush_threatened(const Ambush *game) {
  return game->threats[0] | game->threats[1] | game->threats[2] | game->threats[3];
}

/* Keeps the threats that hold, and says whether they need a choice. */
INLINE bool ambush_sift(Ambush *game) {
  game->threats[0] = ambush_sandwiches(game, 1, game->threats[0]);
  game->threats[1] = ambush_sandwiches(game, 7, game->threats[1]);
  game->threats[2] = ambush_sandwiches(game, 8, game->threats[2]);
  game->threats[3] = ambush_sandwiches(game, 9, game->threats[3]);
  const uint64_t threatened = ambush_threatened(game);
  return threatened & game->held[0] && threatened & game->held[1];
}

static void ambush_settle(Ambush *game) {
  if (ambush_sift(game)) {
    game->head.phase = PR_FOLLOW_UP;
    return;
  }
  EACH_BIT (rest, ambush_threatened(game)) {
    ambush_capture(game, first_bit(rest));
  }
  game->threats[0] = game->threats[1] = game->threats[2] = game->threats[3] = 0;
  ambush_end_turn(game);
}

/* Turns the 3x3 squares in the low corner of a bit set clockwise. */
INLINE uint64_t ambush_quarter_turn(uint64_t bits) {
  return (bits & 0x000001) << 16 | (bits & 0x000002) << 7 | (bits & 0x000004) >> 2 |
         (bits & 0x000100) << 9 | (bits & 0x000200) | (bits & 0x000400) >> 9 |
         (bits & 0x010000) << 2 | (bits & 0x020000) >> 7 | (bits & 0x040000) >> 16;
}

INLINE void ambush_turn(Ambush *game, int coaster, int quarters) {
  /* The cells around a centre, clockwise, and on round again. */
  static const int8_t RING[14] = {-7, -1, 5, 6, 7, 1, -5, -6, -7, -1, 5, 6, 7, 1};
  uint32_t *centre = &game->stacks[cell_of(AMBUSH_CENTRES[coaster])];
  const uint32_t ring[8] = {centre[-7], centre[-1], centre[5],  centre[6],
                            centre[7],  centre[1],  centre[-5], centre[-6]};
  for (int place = 0; place < 8; place++)
    centre[RING[place + 2 * quarters]] = ring[place];

  const int corner = AMBUSH_CENTRES[coaster] - 9;
  for (int seat = 0; seat < 2; seat++) {
    uint64_t turned[4] = {game->held[seat] >> corner};
    turned[1] = ambush_quarter_turn(turned[0]);
    turned[2] = ambush_quarter_turn(turned[1]);
    turned[3] = ambush_quarter_turn(turned[2]);
    game->held[seat] = (game->held[seat] & ~ambush_coaster(coaster)) | turned[quarters] << corner;
  }
  game->locked = (uint8_t)(coaster + 1);
  for (int way = 0; way < 4; way++)
    game->threats[way] = ambush_crossing(coaster, AMBUSH_STEPS[way]);
  ambush_settle(game);
}

INLINE void ambush_play(pr_state *state, pr_action action, pr_action unused) {
  (void)unused;
  Ambush *game = (Ambush *)state;
  const int seat = actor(&game->head);
  const int size = action >> 6 & 3;
  if (action >= AMBUSH_CHOOSE) {
    ambush_capture(game, action & 63);
    for (int way = 0; way < 4; way++)
      game->threats[way] &= ~BIT(action & 63);
    ambush_settle(game);
    return;
  }
  game->tops[seat][size - 1]--;
  game->tops[seat][size - (size == LARGE)] += size != LARGE;
  if (action < AMBUSH_TURN)
    ambush_place(game, seat, size, action & 63);
  else
    ambush_turn(game, action >> 2 & 3, action & 3);
}

/* The sizes that a seat can pay with, as an action has them. Returns how many there are. */
INLINE int ambush_sizes(const Ambush *game, int seat, pr_action sizes[4]) {
  int count = 0;
  sizes[0] = sizes[1] = sizes[2] = sizes[3] = 0;
  for (int size = SMALL; size <= LARGE; size++) {
    sizes[count] = size << 6;
    count += game->tops[seat][size - 1] != 0;
  }
  return count;
}

INLINE int ambush_list(const pr_state *state, pr_action *actions) {
  const Ambush *game = (const Ambush *)state;
  int count = 0;
  if (game->head.phase == PR_FOLLOW_UP) {
    EACH_BIT (rest, ambush_threatened(game)) {
      actions[count++] = AMBUSH_CHOOSE + first_bit(rest);
    }
    return count;
  }
  const int seat = actor(&game->head);
  pr_action sizes[4];
  const int kinds = ambush_sizes(game, seat, sizes);
  /* Writing four each time is one instruction. The next ones overwrite the spare. */
  EACH_BIT (rest, BOARD_6X6 & ~game->held[1 - seat]) {
    for (int kind = 0; kind < 4; kind++)
      actions[count + kind] = sizes[kind] + first_bit(rest);
    count += kinds;
  }
  EACH_BIT (rest, 0xeeeeU & ~(0xfU << 4 * game->locked >> 4)) {
    for (int kind = 0; kind < 4; kind++)
      actions[count + kind] = sizes[kind] + AMBUSH_TURN + first_bit(rest);
    count += kinds;
  }
  return count;
}

INLINE bool ambush_allows(const pr_state *state, int seat, pr_action action) {
  const Ambush *game = (const Ambush *)state;
  const int size = action >> 6 & 3;
  const int where = action & 63;
  if (game->head.phase == PR_FOLLOW_UP)
    return action - where == AMBUSH_CHOOSE && has_bit(ambush_threatened(game), where);
  if (action >= AMBUSH_CHOOSE || !size || !game->tops[seat][size - 1])
    return false;
  if (action < AMBUSH_TURN)
    return has_bit(BOARD_6X6 & ~game->held[1 - seat], where);
  return where < 16 && where & 3 && where / 4 + 1 != game->locked;
}

INLINE pr_action ambush_draw(const pr_state *state, int seat, uint64_t *seed) {
  /* The squares, and then the turns as bits 48 to 63. */
  static const uint8_t SLOTS[48] = {0,  1,  2,  3,  4,  5,  8,  9,  10, 11, 12, 13, 16, 17, 18, 19,
                                    20, 21, 24, 25, 26, 27, 28, 29, 32, 33, 34, 35, 36, 37, 40, 41,
                                    42, 43, 44, 45, 49, 50, 51, 53, 54, 55, 57, 58, 59, 61, 62, 63};
  const Ambush *game = (const Ambush *)state;
  if (game->head.phase == PR_FOLLOW_UP) {
    const uint64_t threatened = ambush_threatened(game);
    return AMBUSH_CHOOSE + nth_bit(threatened, random_below(seed, count_bits(threatened)));
  }
  const uint64_t closed = game->held[1 - seat] | (uint64_t)(0xfU << 4 * game->locked >> 4) << 48;
  pr_action sizes[4];
  const int kinds = ambush_sizes(game, seat, sizes);
  for (;;) {
    const uint64_t bits = random_bits(seed);
    const int slot = SLOTS[scaled((uint32_t)bits, 48)];
    if (!has_bit(closed, slot))
      return sizes[scaled((uint32_t)(bits >> 32), kinds)] + slot +
             (slot >= 48) * (AMBUSH_TURN - 48);
  }
}

#endif
