/* Ambush: the score, the captures that each seat has ready, and how exposed its stacks are. */
#ifndef ENGINE_AMBUSH_TACTICS_H
#define ENGINE_AMBUSH_TACTICS_H

#include "judge.h"

/* Each seat has these terms in each stage of the match. One term for each turn follows them all. */
enum {
  AMBUSH_SCORE,
  AMBUSH_BEST_GAIN,
  AMBUSH_NEXT_GAIN,
  AMBUSH_GAINS,
  AMBUSH_STRENGTH,
  AMBUSH_TOPS,                        /* By size, the trees with it on top. */
  AMBUSH_HAS_TOP = AMBUSH_TOPS + 3,   /* By size. */
  AMBUSH_STANDS = AMBUSH_HAS_TOP + 3, /* By size, and by corner, edge or inside. */
  AMBUSH_HALF_SHUT = AMBUSH_STANDS +
      9,                              /* By size, the lines with an opposing end and a free one. */
  AMBUSH_SHUT = AMBUSH_HALF_SHUT + 3, /* By size, those with two opposing ends. */
  AMBUSH_OPEN = AMBUSH_SHUT + 3,      /* By size, those with two free ends. */
  AMBUSH_TERMS = AMBUSH_OPEN + 3,
  AMBUSH_STAGES = 6,
};

INLINE uint64_t ambush_around(uint64_t squares) {
  const uint64_t rows = squares | squares << 1 | squares >> 1;
  return rows | rows << 8 | rows >> 8;
}

/* The squares on which `seat` could close a sandwich, if it were strong enough. */
INLINE uint64_t ambush_closers(const Ambush *game, int seat) {
  const uint64_t own = game->held[seat];
  const uint64_t other = game->held[1 - seat];
  uint64_t ends = 0;
  for (int way = 0; way < 4; way++) {
    const int step = AMBUSH_STEPS[way];
    ends |= (own << step & other) << step | (own >> step & other) >> step;
  }
  return ends & BOARD_6X6 & ~other;
}

/* The pips that a placement captures. */
INLINE int ambush_gain(const Ambush *game, int seat, int size, int square) {
  const uint32_t below = game->stacks[cell_of(square)] >> 5;
  const int strength = below ? (int)(ambush_stack(3 * below + (uint32_t)size) & 31) : size;
  int gain = 0;
  EACH_BIT (rest, ambush_flanked(game, seat, BIT(square))) {
    const int middle = first_bit(rest);
    if (strength + ambush_strength(game, 2 * middle - square) > ambush_strength(game, middle))
      gain += ambush_top(game->stacks[cell_of(middle)] >> 5);
  }
  return gain;
}

INLINE void ambush_tally_gains(Tally *tally, const Ambush *game, int seat) {
  const uint8_t *tops = game->tops[seat];
  const int size = tops[2] ? LARGE : tops[1] ? MEDIUM : SMALL;
  int best = 0;
  int next = 0;
  int gains = 0;
  EACH_BIT (rest, tops[size - 1] ? ambush_closers(game, seat) : 0) {
    const int gain = ambush_gain(game, seat, size, first_bit(rest));
    next = most(next, least(best, gain));
    best = most(best, gain);
    gains += gain > 0;
  }
  term(tally, AMBUSH_BEST_GAIN, best);
  term(tally, AMBUSH_NEXT_GAIN, next);
  term(tally, AMBUSH_GAINS, gains);
}

INLINE void ambush_tally(Tally *tally, const Ambush *game, int seat) {
  const uint64_t other = game->held[1 - seat];
  const uint64_t empty = BOARD_6X6 & ~other & ~game->held[seat];
  uint64_t by_size[3] = {0};
  int strength = 0;
  EACH_BIT (rest, game->held[seat]) {
    const int square = first_bit(rest);
    const int size = ambush_top(game->stacks[cell_of(square)] >> 5) - 1;
    const int inside = has_bit(0x1e1e1e1e1e1eU, square) + has_bit(0x003f3f3f3f00U, square);
    by_size[size] |= BIT(square);
    strength += ambush_strength(game, square);
    term(tally, AMBUSH_STANDS + 3 * size + inside, 1);
  }
  /* Two directions share a count, since few stacks are in both. */
  uint64_t half[2] = {0};
  uint64_t open[2] = {0};
  uint64_t shut = 0;
  for (int way = 0; way < 4; way++) {
    const int step = AMBUSH_STEPS[way];
    half[way & 1] |= (other << step & empty >> step) | (other >> step & empty << step);
    open[way & 1] |= empty << step & empty >> step;
    shut |= other << step & other >> step;
  }
  for (int size = 0; size < 3; size++) {
    const uint64_t stacks = by_size[size];
    term(tally, AMBUSH_HALF_SHUT + size,
         count_bits(half[0] & stacks) + count_bits(half[1] & stacks));
    term(tally, AMBUSH_OPEN + size, count_bits(open[0] & stacks) + count_bits(open[1] & stacks));
    term(tally, AMBUSH_SHUT + size, count_bits(shut & stacks));
    term(tally, AMBUSH_TOPS + size, game->tops[seat][size]);
    term(tally, AMBUSH_HAS_TOP + size, game->tops[seat][size] > 0);
  }
  term(tally, AMBUSH_SCORE, game->head.scores[seat]);
  term(tally, AMBUSH_STRENGTH, strength);
  ambush_tally_gains(tally, game, seat);
}

static Estimate ambush_estimate(const Judge *judge, const pr_state *state) {
  const Ambush *game = (const Ambush *)state;
  const int turns = game->head.turns;
  const int stage = (turns >= 8) + (turns >= 16) + (turns >= 22) + (turns >= 26) + (turns >= 28);
  Tally tally = tally_for(judge);
  term(&tally, 2 * AMBUSH_STAGES * AMBUSH_TERMS + turns, 1);
  for (int side = 0; side < 2; side++) {
    tally.first = (2 * stage + side) * AMBUSH_TERMS;
    ambush_tally(&tally, game, actor(&game->head) ^ side);
  }
  /* Stacks in the corners are safe, and draw. A bold seat spreads out and keeps in touch. */
  const uint64_t own = game->held[judge->seat];
  const int tension = count_bits(own & 0x1e1e1e1e00U) + count_bits(own) +
                      count_bits(ambush_around(own) & game->held[1 - judge->seat]);
  return (Estimate){tally.sum + for_us(judge, state, judge->boldness * (tension - 12) / 12), false};
}

/* The estimate counts the captures that are ready, so there are no exchanges to play out. */
static void ambush_choose(const Judge *judge, const pr_state *state, int depth, int ply,
                          Choices *choices) {
  (void)judge, (void)ply;
  const Ambush *game = (const Ambush *)state;
  const bool follows_up = game->head.phase == PR_FOLLOW_UP;
  if (depth <= 0 && !follows_up)
    return;
  const int seat = actor(&game->head);
  const uint64_t closers = ambush_closers(game, seat);
  const uint64_t near = ambush_around(game->held[1 - seat]);
  const int cheapest = game->tops[seat][0] ? SMALL : game->tops[seat][1] ? MEDIUM : LARGE;
  choices->count = ambush_list(state, choices->actions);
  for (int place = 0; place < choices->count; place++) {
    const pr_action action = choices->actions[place];
    const int size = action >> 6 & 3;
    int promise = FORCING;
    if (action < AMBUSH_TURN) {
      const int square = action & 63;
      const int gain = has_bit(closers, square) ? ambush_gain(game, seat, size, square) : 0;
      promise = gain ? FORCING + 4 * gain - size : 150 * has_bit(near, square);
    } else if (!follows_up) {
      promise = size == cheapest ? 400 : 0;
    }
    choices->promise[place] = promise;
  }
}

static const Tactics AMBUSH_TACTICS = {ambush_estimate, ambush_choose, ambush_play, 27, 250, 24};

#endif
