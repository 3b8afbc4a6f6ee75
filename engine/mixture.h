/* Chooses a Pyramid Ball program. Any one program loses to an opponent who guesses it, so the
 * answer is drawn from a mixture.
 *
 * The seats take turns to add their best reply to the other's mixture. Regret matching then finds
 * the mixtures that do best against each other among the programs so far. */
#ifndef ENGINE_MIXTURE_H
#define ENGINE_MIXTURE_H

#include "ball_tactics.h"

enum { MOST_PLANS = 64, SAMPLE = 32, NAIVE_SAMPLE = 20, NAIVE_TRIALS = 48, WHOLE = 1 << 12 };

typedef struct {
  Plan plans[MOST_PLANS];
  int regrets[MOST_PLANS], shares[MOST_PLANS];
  int16_t payoffs[MOST_PLANS][MOST_PLANS]; /* To this seat, by its plan and the other's. */
  int count;
  int naive; /* How many of the first plans a simple bot might play. */
} Side;

typedef struct {
  const Judge *judge;
  const pr_state *state;
  uint64_t *seed;
  Side sides[2];
} Contest;

static int value_after(const Contest *contest, int seat, pr_action own, pr_action other) {
  pr_state after = *contest->state;
  ball_play(&after, seat ? other : own, seat ? own : other);
  return ball_value(contest->judge, &after, seat);
}

/* Scales a side's `amounts`, which are not negative, to add up to about WHOLE. Of that, `careless`
 * goes evenly to its naive plans. */
static void share_out(const Side *side, const int *amounts, int careless, int *shares) {
  int64_t total = 0;
  for (int plan = 0; plan < side->count; plan++)
    total += amounts[plan];
  const int64_t scale = total ? ((int64_t)(WHOLE - careless) << 24) / total : 0;
  const int even = (total ? careless : WHOLE) / side->naive;
  for (int plan = 0; plan < side->count; plan++)
    shares[plan] = even * (plan < side->naive) + (int)(amounts[plan] * scale >> 24);
}

/* Each plan is regretted by how much better it does than the present mixture. */
static void regret(Side *side, const int *own, const int *other, int replies) {
  int earnings[MOST_PLANS] = {0};
  int present = 0;
  int total = 0;
  for (int plan = 0; plan < side->count; plan++) {
    int earned = 0;
    for (int reply = 0; reply < replies; reply++)
      earned += side->payoffs[plan][reply] * other[reply];
    earnings[plan] = earned / WHOLE;
    present += earnings[plan] * own[plan];
    total += own[plan];
  }
  for (int plan = 0; plan < side->count; plan++)
    side->regrets[plan] = most(0, side->regrets[plan] + earnings[plan] - present / most(total, 1));
}

/* Sets both seats' shares to the mean of their mixtures over some rounds, the later counting more.
 */
static void balance(Contest *contest, int rounds) {
  Side *sides = contest->sides;
  int present[2][MOST_PLANS] = {0};
  int sums[2][MOST_PLANS] = {0};
  int careless[2] = {0};
  careless[1 - contest->judge->seat] = contest->judge->boldness * WHOLE / 256;
  for (int seat = 0; seat < 2; seat++)
    share_out(&sides[seat], sides[seat].regrets, careless[seat], present[seat]);
  for (int round = 1; round <= rounds; round++) {
    for (int seat = 0; seat < 2; seat++) {
      regret(&sides[seat], present[seat], present[1 - seat], sides[1 - seat].count);
      share_out(&sides[seat], sides[seat].regrets, careless[seat], present[seat]);
      for (int plan = 0; plan < sides[seat].count; plan++)
        sums[seat][plan] += round * present[seat][plan];
    }
  }
  for (int seat = 0; seat < 2; seat++)
    share_out(&sides[seat], sums[seat], 0, sides[seat].shares);
}

/* The plan at a point from 0 to WHOLE in the side's mixture. */
static int plan_at(const Side *side, int point) {
  int plan = 0;
  int favourite = 0;
  for (; plan < side->count && point >= side->shares[plan]; point -= side->shares[plan++])
    favourite = side->shares[plan] > side->shares[favourite] ? plan : favourite;
  return plan < side->count ? plan : favourite;
}

/* Climbs towards the best reply to an even sample of the other seat's mixture. */
static Plan best_reply(Contest *contest, int seat, int work) {
  const Ball *game = (const Ball *)contest->state;
  const Side *own = &contest->sides[seat];
  const Side *other = &contest->sides[1 - seat];
  pr_action sample[SAMPLE];
  int weights[SAMPLE];
  int kinds = 0;
  const int offset = random_below(contest->seed, WHOLE);
  for (int draw = 0; draw < SAMPLE; draw++) {
    const pr_action program =
        program_of(&other->plans[plan_at(other, (draw * WHOLE + offset) / SAMPLE)]);
    if (!kinds || sample[kinds - 1] != program)
      weights[kinds++] = 0;
    sample[kinds - 1] = program;
    weights[kinds - 1]++;
  }
  Plan best = own->plans[0];
  int record = INT32_MIN;
  const int trials = most(1, work / kinds);
  for (int trial = 0; trial < trials; trial++) {
    const Plan plan = 4 * trial < trials ? fresh_plan(game, seat, contest->seed)
                                         : changed_plan(game, seat, best, contest->seed);
    int total = 0;
    for (int kind = 0; kind < kinds; kind++)
      total += weights[kind] * utility(value_after(contest, seat, program_of(&plan), sample[kind]));
    if (total >= record) {
      record = total;
      best = plan;
    }
  }
  return best;
}

/* The best of a few plans against a few of the other seat's, none of which expects a reply. */
static Plan naive_plan(const Contest *contest, int seat, int work) {
  const Ball *game = (const Ball *)contest->state;
  pr_action sample[NAIVE_SAMPLE];
  const int draws = least(NAIVE_SAMPLE, 1 + work / 16);
  for (int draw = 0; draw < draws; draw++) {
    const Plan other = fresh_plan(game, 1 - seat, contest->seed);
    sample[draw] = program_of(&other);
  }
  Plan best = {0};
  int record = INT32_MIN;
  for (int trials = 1 + random_below(contest->seed, least(NAIVE_TRIALS, 2 * work / draws)); trials;
       trials--) {
    const Plan plan = fresh_plan(game, seat, contest->seed);
    int total = 0;
    for (int draw = 0; draw < draws; draw++)
      total += utility(value_after(contest, seat, program_of(&plan), sample[draw]));
    if (total > record) {
      record = total;
      best = plan;
    }
  }
  return best;
}

static void add_plan(Contest *contest, int seat, Plan plan) {
  Side *own = &contest->sides[seat];
  Side *other = &contest->sides[1 - seat];
  for (int reply = 0; reply < other->count; reply++) {
    const int payoff =
        utility(value_after(contest, seat, program_of(&plan), program_of(&other->plans[reply])));
    own->payoffs[own->count][reply] = (int16_t)payoff;
    other->payoffs[reply][own->count] = (int16_t)-payoff;
  }
  own->plans[own->count++] = plan;
}

static int chance_against(const Contest *contest, int seat, pr_action program) {
  const Side *other = &contest->sides[1 - seat];
  int chance = 0;
  int total = 0;
  for (int reply = 0; reply < other->count; reply++) {
    const int value = value_after(contest, seat, program, program_of(&other->plans[reply]));
    chance += other->shares[reply] * chance_of(value);
    total += other->shares[reply];
  }
  return chance / most(total, 1);
}

static Answer mix_programs(const Judge *judge, const pr_state *state, const Question *question,
                           uint64_t *seed) {
  const int seat = question->seat;
  Contest contest = {.judge = judge, .state = state, .seed = seed};
  int plans = 2;
  while (plans < MOST_PLANS && plans * plans * plans < question->work)
    plans++;
  const int work = question->work * 3 / (4 * plans);
  for (int round = 0; round < plans; round++) {
    for (int side = 1 - seat, turn = 0; turn < 2; side ^= 1, turn++) {
      if ((side == seat ? 8 : 2) * round < plans) {
        add_plan(&contest, side, naive_plan(&contest, side, work / 2));
        contest.sides[side].naive++;
      } else {
        balance(&contest, 8);
        add_plan(&contest, side, best_reply(&contest, side, work));
      }
    }
  }
  balance(&contest, 4 * plans);
  const Side *own = &contest.sides[seat];
  Answer answer = {program_of(&own->plans[plan_at(own, random_below(seed, WHOLE))]), 0, 0};
  answer.chance = chance_against(&contest, seat, answer.best);
  if (question->given >= 0)
    answer.given_chance = chance_against(&contest, seat, question->given);
  return answer;
}

#endif
