/* The engine of the levels. `arenabot.levels` checks all that it passes to these functions. */
#include "alpha_beta.h"
#include "ambush_tactics.h"
#include "flag_tactics.h"
#include "infiltrate_tactics.h"
#include "mixture.h"
#include "stratego_tactics.h"

_Static_assert(2 * AMBUSH_STAGES * AMBUSH_TERMS + 30 <= MOST_TERMS &&
                   4 * RACE_TERMS + ARMY_TERMS < MOST_TERMS && 6 * FLAG_TERMS <= MOST_TERMS,
               "every term has a weight");

/* Null for Pyramid Ball. */
static const Tactics *tactics_of(const pr_state *state) {
  static const Tactics *const TACTICS[8] = {&AMBUSH_TACTICS,   &INFILTRATE_TACTICS,
                                            &FLAG_TACTICS,     &FLAG_TACTICS,
                                            &STRATEGO_TACTICS, &STRATEGO_TACTICS};
  return TACTICS[state->game - 1];
}

static void prepare(Judge *judge, const pr_state *state, int seat, const int16_t *weights) {
  judge->seat = seat;
  judge->weights = weights;
  if (tactics_of(state) == &FLAG_TACTICS)
    flag_prepare(judge, (const Flag *)state);
}

/* The value to `Judge.seat`, with no search. */
static int value_at_sight(const Judge *judge, const pr_state *state) {
  if (!tactics_of(state))
    return ball_value(judge, state, judge->seat);
  const int value = tactics_of(state)->estimate(judge, state).value;
  return actor(read_head(state)) == judge->seat ? value : -value;
}

/* For a setup, and Pyramid Ball's lesser decisions. In a secret one, the other seat is taken to do
 * the same as we do, and then as well as we can. */
static Answer best_at_sight(const Judge *judge, const pr_state *state, const Question *question,
                            uint64_t *seed) {
  const Rules *rules = game_of(state)->rules;
  pr_action actions[PR_MAX_ACTIONS];
  const int count = rules->list(state, actions);
  Answer answer = {actions[random_below(seed, count)], 0, 0};
  /* Colours and the toss are as good as each other, so long as nobody can predict them. */
  if (rules == &MARTIAN_STRATEGO || read_head(state)->phase == PR_TOSS)
    return answer;
  const bool is_second = state->to_act == BOTH_SEATS && judge->seat == 1;
  for (int pass = 0; pass < 2; pass++) {
    const pr_action other = answer.best;
    int record = -2 * WIN;
    for (int place = 0; place < count; place++) {
      pr_state after = *state;
      rules->play(&after, is_second ? other : actions[place], is_second ? actions[place] : other);
      const int value = value_at_sight(judge, &after);
      const int whim = random_below(seed, WHIM);
      if (actions[place] == question->given)
        answer.given_chance = chance_of(value);
      if (value + whim > record) {
        record = value + whim;
        answer.best = actions[place];
        answer.chance = chance_of(value);
      }
    }
  }
  return answer;
}

/* `table` is zeroed memory for `entries` positions of 12 bytes each. */
PR_API void engine_answer(const pr_state *state, const Question *question, Entry *table,
                          int32_t entries, Answer *answer) {
  uint64_t seed = question->seed;
  Search search = {.tactics = tactics_of(state), .table = table, .entries = entries};
  search.judge.boldness = question->boldness;
  prepare(&search.judge, state, question->seat, question->weights);
  if (read_head(state)->phase == PR_PROGRAM) {
    *answer = mix_programs(&search.judge, state, question, &seed);
  } else if (!search.tactics || state->to_act == BOTH_SEATS) {
    *answer = best_at_sight(&search.judge, state, question, &seed);
  } else {
    Guesses guesses;
    guesses.states[0] = *state;
    guesses.kinds = 1;
    if (search.tactics == &STRATEGO_TACTICS)
      stratego_guess(&guesses, state, question, &seed);
    *answer = deepen(&search, &guesses, question, &seed);
  }
}

/* Adds up the terms of a position for `fit.py`. Returns 1 if their weighted sum is its value to
 * `seat`, -1 if it is the opposite, and 0 for a position that is not judged by its terms. */
PR_API int32_t engine_terms(const pr_state *state, int32_t seat, int32_t terms[MOST_TERMS]) {
  static const int16_t NO_WEIGHTS[MOST_TERMS] = {0};
  Judge judge = {.trace = terms};
  prepare(&judge, state, seat, NO_WEIGHTS);
  const Head *head = read_head(state);
  if (head->phase == PR_PROGRAM && ((const Ball *)state)->carrier != NOBODY) {
    ball_value(&judge, state, seat);
    return seat == ((const Ball *)state)->attacker ? 1 : -1;
  }
  if (head->phase != PR_MOVE && head->phase != PR_DEPLOY)
    return 0;
  const Estimate estimate = tactics_of(state)->estimate(&judge, state);
  if (estimate.value || estimate.in_danger)
    return 0;
  return state->seats == 3 || seat == actor(head) ? 1 : -1;
}
