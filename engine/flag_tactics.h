/* Capture the Flag: pyramids, how near they are to a home, and who covers the ways to it. */
#ifndef ENGINE_FLAG_TACTICS_H
#define ENGINE_FLAG_TACTICS_H

#include "judge.h"

/* A seat has these terms for each place in the order of play, as our seat and as an opponent. From
 * FLAG_COUNT to FLAG_GUARDS they are by size. */
enum {
  FLAG_COUNT = 0,
  FLAG_LOOSE = FLAG_COUNT + 3,    /* Attacked, and not defended. */
  FLAG_ATTACKED = FLAG_LOOSE + 3, /* Attacked, and defended. */
  FLAG_MOBILITY = FLAG_ATTACKED + 3,
  FLAG_SAFE_ENTRIES = FLAG_MOBILITY + 3, /* Moves to a space from which it threatens a home. */
  FLAG_ENTRIES = FLAG_SAFE_ENTRIES + 3,  /* The same, where it can be captured. */
  FLAG_GUARDS = FLAG_ENTRIES + 3,        /* On the ways to its own home. */
  FLAG_TO_GO = FLAG_GUARDS + 3,          /* By size, and by the steps to a home: 1 to 10. */
  FLAG_BACKED_ENTRIES = FLAG_TO_GO + 30,
  FLAG_UNCOVERED, /* Spaces that threaten its home, and that it can't reach. */
  FLAG_DOORS,     /* Empty spaces beside its home. */
  FLAG_THREAT,
  FLAG_TEMPO,
  FLAG_TERMS,
};

/* By size, sets of spaces. */
typedef struct {
  Spaces of[3];
} BySize;

INLINE Spaces all_sizes(BySize sets) { return either(sets.of[0], either(sets.of[1], sets.of[2])); }

INLINE BySize flag_army(const Flag *game, int seat) {
  const Spaces own = game->held[seat];
  return (BySize){{except(own, either(game->mediums, game->larges)), both(own, game->mediums),
                   both(own, game->larges)}};
}

/* What these pyramids attack or defend. A move can be retraced, so it also gives the spaces from
 * which they can be attacked. */
INLINE BySize flag_cover(const Flag *game, BySize army) {
  BySize cover = {{spread(army.of[0]), {0, 0}, spread(army.of[2])}};
  EACH_SPACE (rest, army.of[1]) {
    cover.of[1] = either(cover.of[1], medium_reach(first_space(rest), game->removed));
  }
  for (int step = 0; step < 2; step++)
    cover.of[2] = either(cover.of[2], spread(both(cover.of[2], game->empty)));
  return cover;
}

static void flag_prepare(Judge *judge, const Flag *game) {
  for (int seat = 0; seat < game->head.seats; seat++) {
    EACH_SPACE (rest, flag_board(game)) {
      int steps = 10;
      for (int other = 0; other < game->head.seats; other++)
        if (other != seat && !game->out[other])
          steps = least(steps, hex_distance(first_space(rest), flag_home(game, other)));
      judge->to_go[seat][first_space(rest)] = (uint8_t)most(steps, 1);
    }
  }
}

/* The homes at which a seat would win. One opponent is not expected to lose to the other, since
 * the search would have the two arrange it. */
INLINE Spaces flag_goals(const Judge *judge, const Flag *game, int seat) {
  if (game->head.seats == 3 && seat != judge->seat)
    return only(flag_home(game, judge->seat));
  return except(flag_homes(game), either(only(flag_home(game, seat)), game->removed));
}

typedef struct {
  BySize army, cover, ways; /* `ways` are the spaces from which its home can be taken. */
  Spaces reach;
} Camp;

INLINE void flag_tally(Tally *tally, const Judge *judge, const Flag *game, const Camp *camps,
                       int seat) {
  const Camp *camp = &camps[seat];
  const Camp *next = &camps[seat == 2 ? 0 : seat + 1];
  const Camp *last = &camps[seat == 0 ? 2 : seat - 1];
  const Spaces hostile = either(next->reach, last->reach);
  const Spaces open = flag_open(game, seat);
  const Spaces home_ways = all_sizes(camp->ways);
  for (int size = 0; size < 3; size++) {
    const Spaces own = camp->army.of[size];
    EACH_BIT (rest, own.low) {
      term(tally, FLAG_TO_GO + 10 * size + judge->to_go[seat][first_bit(rest)] - 1, 1);
    }
    EACH_BIT (rest, own.high) {
      term(tally, FLAG_TO_GO + 10 * size + judge->to_go[seat][64 + first_bit(rest)] - 1, 1);
    }
    /* A large covers its own space by stepping out and back, so only others defend it. */
    const Spaces defended = size == 2 ? either(camp->cover.of[0], camp->cover.of[1]) : camp->reach;
    const Spaces moves = both(camp->cover.of[size], open);
    const Spaces entries = both(moves, either(next->ways.of[size], last->ways.of[size]));
    const Spaces backed = either(camp->cover.of[(size + 1) % 3], camp->cover.of[(size + 2) % 3]);
    term(tally, FLAG_COUNT + size, count_spaces(own));
    term(tally, FLAG_LOOSE + size, count_spaces(except(both(own, hostile), defended)));
    term(tally, FLAG_ATTACKED + size, count_spaces(both(both(own, hostile), defended)));
    term(tally, FLAG_MOBILITY + size, count_spaces(moves));
    term(tally, FLAG_SAFE_ENTRIES + size, any(except(entries, hostile)));
    term(tally, FLAG_ENTRIES + size, least(count_spaces(entries), 3));
    term(tally, FLAG_BACKED_ENTRIES, any(both(entries, backed)));
    term(tally, FLAG_GUARDS + size, count_spaces(both(own, home_ways)));
  }
  term(tally, FLAG_UNCOVERED, count_spaces(except(home_ways, either(camp->reach, game->removed))));
  term(tally, FLAG_DOORS, count_spaces(both(camp->ways.of[0], game->empty)));
  term(tally, FLAG_THREAT, has_space(hostile, flag_home(game, seat)));
  term(tally, FLAG_TEMPO, 1);
}

static Estimate flag_estimate(const Judge *judge, const pr_state *state) {
  const Flag *game = (const Flag *)state;
  const int seats = game->head.seats;
  const int mover = actor(&game->head);
  Camp camps[PR_MAX_SEATS];
  for (int seat = 0; seat < PR_MAX_SEATS; seat++) {
    if (seat == seats || game->out[seat]) {
      camps[seat] = (Camp){0};
      continue;
    }
    const int home = flag_home(game, seat);
    camps[seat].army = flag_army(game, seat);
    camps[seat].cover = flag_cover(game, camps[seat].army);
    camps[seat].reach = all_sizes(camps[seat].cover);
    camps[seat].ways = (BySize){
        {NEIGHBOURS[home], medium_reach(home, game->removed), large_reach(home, game->empty)}};
  }
  if (any(both(camps[mover].reach, flag_goals(judge, game, mover))))
    return (Estimate){seats == 3 && mover != judge->seat ? WIN / 2 : WIN, false};

  const int viewer = seats == 2 ? mover : judge->seat;
  Tally tally = tally_for(judge);
  bool in_danger = false;
  for (int place = 0, seat = mover; place < seats;
       place++, seat = seat + 1 == seats ? 0 : seat + 1) {
    tally.first = (seats == 2 ? place : 2 * place + (seat != viewer)) * FLAG_TERMS;
    if (!game->out[seat])
      flag_tally(&tally, judge, game, camps, seat);
    in_danger |= place && any(both(both(camps[seat].reach, flag_goals(judge, game, seat)),
                                   only(flag_home(game, mover))));
  }
  return (Estimate){mover == viewer ? tally.sum : -tally.sum, in_danger};
}

/* Only a few removals are tried: those that do most to shut the ways to the mover's home. */
static void flag_choose_removals(const Flag *game, int depth, Choices *choices) {
  const int home = flag_home(game, actor(&game->head));
  Spaces left = except(game->empty, flag_homes(game));
  for (Spaces near = NEIGHBOURS[home]; any(left); near = spread(near)) {
    EACH_SPACE (rest, both(left, near)) {
      offer(choices, FLAG_REMOVE + first_space(rest), FORCING);
      if (choices->count > depth - 2)
        return;
    }
    left = except(left, near);
  }
}

static void flag_choose(const Judge *judge, const pr_state *state, int depth, int ply,
                        Choices *choices) {
  const Flag *game = (const Flag *)state;
  const int seat = actor(&game->head);
  if (game->head.phase == PR_FOLLOW_UP) {
    flag_choose_removals(game, depth, choices);
    return;
  }
  if (depth <= NO_EXCHANGES)
    return;
  const Spaces open = flag_open(game, seat);
  /* A win is in the estimate. What is left is one opponent's beating the other, which is real only
   * if it comes straight after our move. */
  const bool may_win = ply <= 2 && seat == (judge->seat + 1) % 3;
  const Spaces homes = both(open, except(flag_homes(game), only(flag_home(game, seat))));
  const Spaces prey = game->head.seats == 3 && seat != judge->seat ? game->held[judge->seat]
                                                                   : except(open, game->empty);
  const Spaces targets = depth > 0 ? open : prey;
  const Spaces wanted = may_win ? either(targets, homes) : except(targets, homes);
  EACH_SPACE (sources, game->held[seat]) {
    const int from = first_space(sources);
    const int size = flag_size(game, from);
    EACH_SPACE (rest, both(flag_reach(game, from, size), wanted)) {
      const int to = first_space(rest);
      const int gain = judge->to_go[seat][from] - judge->to_go[seat][to];
      offer(choices, 128 * from + to,
            has_space(prey, to) ? FORCING + 4 * flag_size(game, to) - size : 60 * gain);
    }
  }
  if (depth > 0 && !choices->count) {
    choices->count = flag_list(state, choices->actions);
    for (int place = 0; place < choices->count; place++)
      choices->promise[place] = 0;
  }
}

static const Tactics FLAG_TACTICS = {flag_estimate, flag_choose, flag_play, 17, 150, 12};

#endif
