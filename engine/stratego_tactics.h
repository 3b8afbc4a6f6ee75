/* Martian Stratego: the captures still needed, and how near each nest is to one that it beats. */
#ifndef ENGINE_STRATEGO_TACTICS_H
#define ENGINE_STRATEGO_TACTICS_H

#include "alpha_beta.h"

/* Each seat has these terms. */
enum {
  HUNT_NEEDED = 0,                   /* By the captures that would win, from 1 to 4. */
  HUNT_DISTANCE = HUNT_NEEDED + 4,   /* To a prey: 1 to 7, and again if it brings the win nearer. */
  HUNT_NEAREST = HUNT_DISTANCE + 14, /* The least of those that bring it nearer: 1 to 7, or none. */
  HUNT_EXITS = HUNT_NEAREST + 8,     /* By the free squares beside a prey that is near: 0 to 4. */
  HUNT_PREY_RING = HUNT_EXITS + 5,   /* By a prey's distance from the edge: 0 to 3. */
  HUNT_RING = HUNT_PREY_RING + 4,    /* The same for each of its own nests. */
  HUNT_SAFE = HUNT_RING + 4,         /* Its nests that no opposing one beats. */
  HUNT_CAPTURES,
  HUNT_SHOWN,
  HUNT_TEMPO,
  HUNT_TERMS,
};

INLINE int captures_needed(int captured) {
  const int pairs = stratego_pairs(captured);
  const int singles = count_bits((uint64_t)((captured ^ captured >> 4) & 15));
  return 2 * (2 - pairs) - least(singles, 2 - pairs);
}

INLINE int ring_of(int square) {
  return least(least(square & 7, 7 - (square & 7)), least(square >> 3, 7 - (square >> 3)));
}

INLINE int steps_between(int square, int other) {
  return most(absolute((square & 7) - (other & 7)), absolute((square >> 3) - (other >> 3)));
}

INLINE void stratego_tally(Tally *tally, const Stratego *game, int seat) {
  const int needed = captures_needed(game->captured[seat]);
  const Nest *own = game->nests[seat];
  const Nest *other = game->nests[1 - seat];
  int nearest = 8;
  int opposing_colours = 0;
  for (const Nest *prey = other; prey < other + game->counts[1 - seat]; prey++) {
    const int colour = stratego_fighter(prey);
    opposing_colours |= 1 << colour;
    int steps = 8;
    for (const Nest *nest = own; nest < own + game->counts[seat]; nest++)
      if (stratego_beats(stratego_fighter(nest), colour))
        steps = least(steps, steps_between(nest->square, prey->square));
    if (steps == 8)
      continue;
    const int taken = 1 << (colour + 4 * (prey->colours[0] == TAKEN));
    const bool helps = captures_needed(game->captured[seat] | taken) < needed;
    nearest = helps ? least(nearest, steps) : nearest;
    term(tally, HUNT_DISTANCE + 7 * helps + steps - 1, 1);
    term(tally, HUNT_PREY_RING + ring_of(prey->square), 1);
    term(tally, HUNT_EXITS + count_bits(stratego_around(BIT(prey->square)) & stratego_empty(game)),
         steps <= 2);
  }
  for (const Nest *nest = own; nest < own + game->counts[seat]; nest++) {
    term(tally, HUNT_RING + ring_of(nest->square), 1);
    term(tally, HUNT_SAFE, !(opposing_colours >> ((stratego_fighter(nest) + 3) & 3) & 1));
    term(tally, HUNT_SHOWN, nest->shown);
  }
  term(tally, HUNT_NEEDED + needed - 1, 1);
  term(tally, HUNT_NEAREST + nearest - 1, 1);
  term(tally, HUNT_CAPTURES, count_bits(game->captured[seat]));
}

static Estimate stratego_estimate(const Judge *judge, const pr_state *state) {
  const Stratego *game = (const Stratego *)state;
  Tally tally = tally_for(judge);
  for (int side = 0; side < 2; side++) {
    tally.first = side * HUNT_TERMS;
    stratego_tally(&tally, game, actor(&game->head) ^ side);
  }
  term(&tally, HUNT_TEMPO, 1);
  /* A lead is worth less as the draw comes near, so the leader presses on. */
  const int left = least(game->head.limit - game->head.turns, 40);
  return (Estimate){
      (tally.sum * (left + 10) - for_us(judge, state, judge->boldness) * (40 - left)) / 50, false};
}

static void stratego_choose(const Judge *judge, const pr_state *state, int depth, int ply,
                            Choices *choices) {
  (void)judge, (void)ply;
  const Stratego *game = (const Stratego *)state;
  const int seat = actor(&game->head);
  const bool retreats = game->head.phase == PR_FOLLOW_UP;
  if (depth <= 0 && !retreats && !(stratego_around(game->held[seat]) & game->held[1 - seat]))
    return;
  const int count = stratego_list(state, choices->actions);
  for (int place = 0; place < count; place++) {
    const pr_action action = choices->actions[place];
    const Nest *nest = &game->nests[seat][stratego_find(game, seat, action >> 6 & 63)];
    const Nest *target = &game->nests[1 - seat][stratego_find(game, 1 - seat, action & 63)];
    if (retreats || (action >= STRATEGO_ATTACK &&
                     stratego_beats(stratego_fighter(nest), stratego_fighter(target))))
      offer(choices, action, FORCING);
    else if (depth > 0)
      offer(choices, action, 30 * (ring_of(action & 63) - ring_of(nest->square)));
  }
}

static const Tactics STRATEGO_TACTICS = {
    stratego_estimate, stratego_choose, stratego_play, 9, 200, 10};

/* More work pays for more guesses at the hidden colours, as well as for a deeper search of each. */
static void stratego_guess(Guesses *guesses, const pr_state *state, const Question *question,
                           uint64_t *seed) {
  int room = 2;
  for (int work = question->work; work >= 100 && room < MOST_GUESSES; work /= 2)
    room += 2;
  uint64_t keys[MOST_GUESSES];
  guesses->kinds = 0;
  for (int draws = 0; draws < 4 * room && guesses->kinds < room; draws++) {
    pr_state *guess = &guesses->states[guesses->kinds];
    *guess = *state;
    stratego_redraw(guess, question->seat, seed);
    keys[guesses->kinds] = key_of(guess, STRATEGO_TACTICS.words);
    int kind = 0;
    while (keys[kind] != keys[guesses->kinds])
      kind++;
    guesses->kinds += kind == guesses->kinds;
  }
}

#endif
