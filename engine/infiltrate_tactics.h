/* Infiltrate: a race, in which what matters is how far each pyramid is and what can stop it. */
#ifndef ENGINE_INFILTRATE_TACTICS_H
#define ENGINE_INFILTRATE_TACTICS_H

#include "judge.h"

/* Each seat has these terms before a turn's first move, and again before its second. */
enum {
  RACE_STANDS = 0,                 /* By size, and by the rows that it has gained. */
  RACE_COVERED = RACE_STANDS + 15, /* By row, under an opposing pyramid. So are the next six. */
  RACE_PUSHES = RACE_COVERED + 5,  /* Its own small can push it forward. */
  RACE_EXPOSED = RACE_PUSHES + 5,  /* An opposing large can cover it. */
  RACE_MOBILE = RACE_EXPOSED + 5,  /* It can go forward. */
  RACE_PASSED = RACE_MOBILE + 5,   /* No opposing pyramid is near the three rows ahead. */
  RACE_LEADER = RACE_PASSED + 5,   /* The furthest that can go forward. */
  RACE_RESTING = RACE_LEADER + 5,  /* It has made this turn's first move. */
  RACE_CENTRAL = RACE_RESTING + 5, /* By size. */
  RACE_CARRIES = RACE_CENTRAL + 3, /* Under its own pyramid. */
  RACE_ABREAST,
  RACE_TEMPO,
  RACE_TERMS,
  /* And these while the armies are deployed. */
  ARMY_COUNTS = 0,                 /* By size and number. */
  ARMY_COLUMNS = ARMY_COUNTS + 15, /* By size, and distance from the edge. */
  ARMY_STACKS = ARMY_COLUMNS + 9,  /* By the size on top, and the one below. */
  ARMY_TERMS = ARMY_STACKS + 9,
};

INLINE int rows_gained(int seat, int square) { return seat ? 5 - (square >> 3) : square >> 3; }
INLINE uint64_t ahead_of(int seat, uint64_t squares) { return seat ? squares >> 8 : squares << 8; }
INLINE uint64_t widened(uint64_t squares) {
  return (squares | squares << 1 | squares >> 1) & BOARD_6X6;
}

INLINE void tally_rows(Tally *tally, int index, int seat, uint64_t squares) {
  EACH_BIT (rest, squares) {
    term(tally, index + rows_gained(seat, first_bit(rest)), 1);
  }
}

/* The pyramids that can move forward, and those that can be pushed forward by their own smalls. */
typedef struct {
  uint64_t runners, pushed;
} Advances;

INLINE Advances advances_of(const Infiltrate *game, int seat, int north) {
  Advances found = {0, 0};
  for (int east = -1; east <= 1; east++) {
    const uint64_t origins = infiltrate_origins(game, seat, east, north);
    found.runners |= origins & ~game->smalls;
    found.pushed |= shifted(origins & game->smalls, east + north) & game->held[seat];
  }
  return found;
}

INLINE void infiltrate_tally(Tally *tally, const Infiltrate *game, int seat, Advances advances) {
  const uint64_t own = game->held[seat];
  const uint64_t other = game->held[1 - seat];
  EACH_BIT (rest, own) {
    const int square = first_bit(rest);
    const int size = (int)(game->stacks[cell_of(square)] & 3) - 1;
    term(tally, RACE_STANDS + 5 * size + rows_gained(seat, square), 1);
    term(tally, RACE_CENTRAL + size, least(square & 7, 5 - (square & 7)));
  }
  EACH_BIT (rest, game->tall) {
    const int square = first_bit(rest);
    const int index =
        has_bit(own, square) ? RACE_CARRIES : RACE_COVERED + least(rows_gained(seat, square), 4);
    term(tally, index, (int)(game->stacks[cell_of(square)] >> 5 & 1) == seat);
  }
  const uint64_t larges = widened(other & ~game->smalls & ~game->mediums);
  const uint64_t first = widened(ahead_of(1 - seat, other));
  const uint64_t second = ahead_of(1 - seat, first);
  const uint64_t watched = first | widened(second) | widened(ahead_of(1 - seat, second));
  tally_rows(tally, RACE_PUSHES, seat, advances.pushed);
  tally_rows(tally, RACE_EXPOSED, seat,
             own & ~game->mediums & (larges | larges << 8 | larges >> 8));
  tally_rows(tally, RACE_MOBILE, seat, advances.runners);
  tally_rows(tally, RACE_PASSED, seat, own & ~game->smalls & ~watched);
  tally_rows(tally, RACE_RESTING, seat, own & BIT(game->moved));
  int leader = 0;
  EACH_BIT (rest, advances.runners) {
    leader = most(leader, rows_gained(seat, first_bit(rest)));
  }
  term(tally, RACE_LEADER + leader, 1);
  term(tally, RACE_ABREAST, count_bits(own & own << 1));
}

static void infiltrate_tally_army(Tally *tally, const Infiltrate *game, int seat, int sign) {
  int army[3] = {game->reserves[seat][0], game->reserves[seat][1], game->reserves[seat][2]};
  EACH_BIT (rest, game->held[seat]) {
    const int column = first_bit(rest) & 7;
    const int stack = (int)game->stacks[cell_of(first_bit(rest))];
    for (int pyramids = stack; pyramids; pyramids >>= 3) {
      army[(pyramids & 3) - 1]++;
      term(tally, ARMY_COLUMNS + 3 * ((pyramids & 3) - 1) + least(column, 5 - column), sign);
    }
    if (stack > 7)
      term(tally, ARMY_STACKS + 3 * ((stack & 3) - 1) + (stack >> 3 & 3) - 1, sign);
  }
  for (int size = 0; size < 3; size++)
    term(tally, ARMY_COUNTS + 5 * size + army[size], sign);
}

static Estimate infiltrate_estimate(const Judge *judge, const pr_state *state) {
  const Infiltrate *game = (const Infiltrate *)state;
  const int mover = actor(&game->head);
  Tally tally = tally_for(judge);
  if (game->head.phase == PR_DEPLOY) {
    tally.first = 4 * RACE_TERMS;
    infiltrate_tally_army(&tally, game, mover, 1);
    infiltrate_tally_army(&tally, game, 1 - mover, -1);
    term(&tally, ARMY_TERMS, mover ? -1 : 1);
    return (Estimate){tally.sum, false};
  }
  const Advances advances[2] = {advances_of(game, 0, 8), advances_of(game, 1, -8)};
  const bool can_win[2] = {(advances[0].runners | advances[0].pushed) >> 32 != 0,
                           (advances[1].runners | advances[1].pushed) << 48 != 0};
  if (can_win[mover])
    return (Estimate){WIN, false};
  for (int side = 0; side < 2; side++) {
    tally.first = (2 * (game->moved != NOWHERE) + side) * RACE_TERMS;
    infiltrate_tally(&tally, game, mover ^ side, advances[mover ^ side]);
  }
  term(&tally, RACE_TEMPO, 1);
  return (Estimate){tally.sum, can_win[1 - mover]};
}

static void infiltrate_choose(const Judge *judge, const pr_state *state, int depth, int ply,
                              Choices *choices) {
  (void)judge, (void)ply;
  if (depth <= 0)
    return;
  const Infiltrate *game = (const Infiltrate *)state;
  const int seat = actor(&game->head);
  choices->count = infiltrate_list(state, choices->actions);
  for (int place = 0; place < choices->count; place++) {
    const pr_action action = choices->actions[place];
    choices->promise[place] = 0;
    if (action >= INFILTRATE_PASS)
      continue;
    const int target = (action >> 3) + INFILTRATE_STEPS[action & 7];
    const int rows = rows_gained(seat, target);
    const int gain = rows - rows_gained(seat, action >> 3);
    if (has_bit(game->held[1 - seat], target))
      choices->promise[place] = FORCING + 5 - rows;
    else
      choices->promise[place] = gain * (100 + 40 * rows) + 100 * has_bit(game->held[seat], target);
  }
}

static const Tactics INFILTRATE_TACTICS = {
    infiltrate_estimate, infiltrate_choose, infiltrate_play, 26, 250, 10};

#endif
