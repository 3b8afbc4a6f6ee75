/* Alpha-beta search with a table of positions, deepened until its work is done.
 *
 * There are two sides: the engine's seat, and all the others together. */
#ifndef ENGINE_ALPHA_BETA_H
#define ENGINE_ALPHA_BETA_H

#include "judge.h"

enum { MOST_DEPTH = 32, MOST_PLIES = 48, MOST_GUESSES = 24, BEYOND = WIN + 1000, HISTORIES = 1024 };
enum { AT_LEAST = 1, AT_MOST = 2 };

/* Each action at the root gets a random bonus below this, so that play varies with the seed. */
enum { WHIM = 8 };

typedef struct {
  uint32_t check;
  pr_action action;
  int16_t value;
  uint8_t depth, bounds;
} Entry;

typedef struct {
  Judge judge;
  const Tactics *tactics;
  int work;     /* What is left. Below 0, results are worthless. */
  int last_ply; /* Threats extend a line no further than this. */
  Entry *table;
  int entries;
  pr_action killers[MOST_PLIES];
  int16_t history[PR_MAX_SEATS][HISTORIES];
} Search;

static uint64_t key_of(const pr_state *state, int words) {
  typedef struct OVERLAY {
    uint64_t words[27];
  } Words;
  uint64_t key = 0;
  uint64_t factor = 0x9e3779b97f4a7c15U;
  for (int word = 0; word < words; word++, factor += 0xd1342543de82ef96U) {
    const uint64_t bits = ((const Words *)state)->words[word];
    const uint64_t mixed = (bits ^ bits >> 32) * factor;
    key += mixed ^ mixed >> 29;
  }
  return scramble(key);
}

INLINE bool is_ours(const Search *search, const pr_state *state) {
  return actor(read_head(state)) == search->judge.seat;
}

INLINE int16_t *history_of(Search *search, const pr_state *state, pr_action action) {
  return &search->history[actor(read_head(state))][(uint32_t)action * 2654435761U >> 22];
}

INLINE void remember(int16_t *history, int change) {
  *history = (int16_t)(*history + change - *history * absolute(change) / 1024);
}

static int search_from(Search *search, const pr_state *state, int depth, int ply, int floor,
                       int ceiling);

/* The value of `child` to the side that moved there. */
INLINE int value_of(Search *search, bool was_ours, const pr_state *child, int depth, int ply,
                    int floor, int ceiling) {
  search->work--;
  if (!child->to_act)
    return (was_ours ? 1 : -1) * final_value(&search->judge, child, ply);
  if (is_ours(search, child) == was_ours)
    return search_from(search, child, depth, ply, floor, ceiling);
  return -search_from(search, child, depth, ply, -ceiling, -floor);
}

/* Brings the most promising of the actions from `place` on to that place. */
INLINE void bring_forward(Choices *choices, int place) {
  int best = place;
  for (int other = place + 1; other < choices->count; other++)
    best = choices->promise[other] > choices->promise[best] ? other : best;
  const pr_action action = choices->actions[best];
  const int promise = choices->promise[best];
  choices->actions[best] = choices->actions[place];
  choices->promise[best] = choices->promise[place];
  choices->actions[place] = action;
  choices->promise[place] = promise;
}

/* Plays out the exchanges. The mover may keep `best`, the value of stopping here. */
static int settle(Search *search, const pr_state *state, int depth, int ply, int floor, int ceiling,
                  int best) {
  Choices choices;
  choices.count = 0;
  if (best < ceiling)
    search->tactics->choose(&search->judge, state, depth, ply, &choices);
  for (int place = 0; place < choices.count && best < ceiling; place++) {
    bring_forward(&choices, place);
    pr_state child = *state;
    search->tactics->play(&child, choices.actions[place], 0);
    const int below = depth - (read_head(state)->phase != PR_FOLLOW_UP);
    best = most(best, value_of(search, is_ours(search, state), &child, below, ply + 1,
                               most(floor, best), ceiling));
  }
  return best;
}

static void order(Search *search, const pr_state *state, int ply, pr_action first,
                  Choices *choices) {
  for (int place = 0; place < choices->count; place++) {
    const pr_action action = choices->actions[place];
    if (action == first)
      choices->promise[place] = 2 * FORCING;
    else if (choices->promise[place] < FORCING)
      choices->promise[place] +=
          *history_of(search, state, action) + 2048 * (action == search->killers[ply]);
  }
}

static void reward(Search *search, const pr_state *state, int depth, int ply,
                   const Choices *choices, int place) {
  const int change = least(16 * depth * depth, 400);
  search->killers[ply] = choices->actions[place];
  remember(history_of(search, state, choices->actions[place]), change);
  for (int earlier = 0; earlier < place; earlier++)
    remember(history_of(search, state, choices->actions[earlier]), -change / 2);
}

/* How many plies less a quiet action gets when it comes late in the order. */
INLINE int reduction(int depth, int place) {
  return (place >= 3) + (place >= 8 && depth >= 4) + (place >= 20 && depth >= 6);
}

/* Tries the actions in turn, and stores the outcome in `entry`. */
static int expand(Search *search, const pr_state *state, int depth, int ply, int floor, int ceiling,
                  bool may_prune, Entry *entry) {
  Choices choices;
  choices.count = 0;
  search->tactics->choose(&search->judge, state, depth, ply, &choices);
  order(search, state, ply, entry->action, &choices);
  const bool ours = is_ours(search, state);
  const int below = depth - (read_head(state)->phase != PR_FOLLOW_UP);
  int best = -BEYOND;
  for (int place = 0; place < choices.count && best < ceiling && search->work >= 0; place++) {
    bring_forward(&choices, place);
    const bool quiet = choices.promise[place] < FORCING;
    if (may_prune && quiet && best > -SURE && place >= search->tactics->breadth * depth)
      break;
    pr_state child = *state;
    search->tactics->play(&child, choices.actions[place], 0);
    const int bar = most(floor, best);
    const int less = quiet && may_prune ? least(reduction(depth, place), most(below - 1, 0)) : 0;
    /* A later action need only be shown to be no better, which is quicker. */
    int value =
        place ? value_of(search, ours, &child, below - less, ply + 1, bar, bar + 1) : BEYOND;
    if (value > bar && (!place || less || value < ceiling))
      value = value_of(search, ours, &child, below, ply + 1, bar, ceiling);
    if (value > bar)
      entry->action = choices.actions[place];
    if (value >= ceiling && quiet)
      reward(search, state, depth, ply, &choices, place);
    best = most(best, value);
  }
  entry->value = (int16_t)best;
  entry->depth = (uint8_t)depth;
  entry->bounds = (uint8_t)(AT_LEAST * (best > floor) + AT_MOST * (best < ceiling));
  return best;
}

/* The value to the side that acts, if that is between the bounds; otherwise one beyond them. */
static int search_from(Search *search, const pr_state *state, int depth, int ply, int floor,
                       int ceiling) {
  const Tactics *tactics = search->tactics;
  Estimate estimate = {-BEYOND, false};
  /* A follow-up is part of the move before it, so it is never judged as it stands. */
  if (read_head(state)->phase != PR_FOLLOW_UP || ply >= MOST_PLIES) {
    estimate = tactics->estimate(&search->judge, state);
    if (estimate.value >= SURE || ply >= MOST_PLIES)
      return estimate.value >= SURE ? estimate.value - ply - 1 : estimate.value;
  }
  if (estimate.in_danger && ply < search->last_ply)
    depth = most(depth, 1);
  if (depth <= 0)
    return settle(search, state, depth, ply, floor, ceiling, estimate.value);
  if (!estimate.in_danger && ceiling == floor + 1 && ceiling > -SURE && depth <= 4 &&
      estimate.value - tactics->margin * depth >= ceiling)
    return estimate.value;

  const uint64_t key = key_of(state, tactics->words);
  Entry *slot = &search->table[scaled((uint32_t)key, search->entries)];
  Entry entry = {.check = (uint32_t)(key >> 32), .action = -1};
  if (slot->check == entry.check && slot->bounds) {
    const int useful = AT_LEAST * (slot->value > floor) + AT_MOST * (slot->value < ceiling);
    if (slot->depth >= depth && (slot->bounds & useful) == useful)
      return slot->value;
    entry.action = slot->action;
  }
  const int value = expand(search, state, depth, ply, floor, ceiling, !estimate.in_danger, &entry);
  if (search->work >= 0)
    *slot = entry;
  return value;
}

/* Positions that the seat can't tell apart, all equally likely. */
typedef struct {
  pr_state states[MOST_GUESSES];
  int kinds;
} Guesses;

typedef struct {
  pr_action action;
  int whim;
  int value; /* With several guesses, the mean `utility`. */
  int chance;
} Line;

/* Puts a value on one action. With one guess, a value at or below `floor` is only a bound. */
static void try_line(Search *search, const Guesses *guesses, Line *line, int depth, int floor) {
  int utilities = 0;
  int chances = 0;
  for (int kind = 0; kind < guesses->kinds; kind++) {
    pr_state child = guesses->states[kind];
    search->tactics->play(&child, line->action, 0);
    const bool exact = guesses->kinds > 1 || floor <= -BEYOND;
    int value = exact ? BEYOND : value_of(search, true, &child, depth, 1, floor, floor + 1);
    if (exact || value > floor)
      value = value_of(search, true, &child, depth, 1, exact ? -BEYOND : floor, BEYOND);
    line->value = value;
    utilities += utility(value);
    chances += chance_of(value);
  }
  line->chance = chances / guesses->kinds;
  if (guesses->kinds > 1)
    line->value = utilities / guesses->kinds;
}

/* One pass over the actions, which leaves the best in front. The best so far is tried first, so
 * even an unfinished pass can only improve on it. */
static void try_lines(Search *search, const Guesses *guesses, Line *lines, int count, int depth,
                      pr_action given) {
  search->last_ply = 2 * depth + 2;
  for (int place = 0; place < count; place++) {
    Line line = lines[place];
    const int bar = place ? lines[0].value + lines[0].whim - line.whim : -BEYOND;
    try_line(search, guesses, &line, depth, line.action == given ? -BEYOND : bar);
    if (search->work < 0)
      return;
    /* A whim must not put off a win for ever. */
    const bool decided =
        place && absolute(lines[0].value) > (guesses->kinds > 1 ? 4096 + 750 : SURE);
    int rank = place;
    if (line.value > bar && !(decided && line.value <= lines[0].value))
      for (; rank > 0; rank--)
        lines[rank] = lines[rank - 1];
    lines[rank] = line;
  }
}

static Answer deepen(Search *search, const Guesses *guesses, const Question *question,
                     uint64_t *seed) {
  pr_action actions[PR_MAX_ACTIONS];
  Line lines[PR_MAX_CHILDREN] = {0};
  const int count = game_of(guesses->states)->rules->list(guesses->states, actions);
  for (int place = 0; place < count; place++) {
    const int other = random_below(seed, place + 1);
    lines[place] = lines[other];
    lines[other] = (Line){.action = actions[place], .whim = random_below(seed, WHIM)};
  }
  Answer answer = {0};
  search->work = INT32_MAX;
  const int first = question->work ? 0 : NO_EXCHANGES;
  for (int depth = first; depth < MOST_DEPTH; depth++) {
    try_lines(search, guesses, lines, count, depth, question->given);
    /* Two values can be compared only if they come from the same pass. */
    if (search->work >= 0 || question->given < 0)
      answer = (Answer){lines[0].action, lines[0].chance, lines[0].chance};
    for (int place = 0; place < count && search->work >= 0; place++)
      if (lines[place].action == question->given)
        answer.given_chance = lines[place].chance;
    if (depth == first)
      search->work += question->work - INT32_MAX;
    if (search->work <= 0 || (question->given < 0 && (count == 1 || lines[0].value > SURE)))
      break;
  }
  return answer;
}

#endif
