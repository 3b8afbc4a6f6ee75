/* Pyramid Ball: what a position is worth, and programs with a purpose. */
#ifndef ENGINE_BALL_TACTICS_H
#define ENGINE_BALL_TACTICS_H

#include "judge.h"

/* The terms are the attacking seat's. */
enum {
  PLAY_LEAD,
  PLAY_LATE_LEAD, /* The lead, times the leader's score. */
  PLAY_SPECIALS,  /* By special: the attacker's, then the defender's. */
  PLAY_CLOSED = PLAY_SPECIALS + 6,
  PLAY_TO_GO,                        /* By the carrier's rows to go. */
  PLAY_COLUMN = PLAY_TO_GO + 8,      /* By its distance from the side. */
  PLAY_DEFENDER = PLAY_COLUMN + 4,   /* By columns aside (0 to 4), and rows ahead (-4 to 4). */
  PLAY_NEAREST = PLAY_DEFENDER + 45, /* By the steps to the nearest defender, and to the next. */
  PLAY_NEXT = PLAY_NEAREST + 7,
  PLAY_MATE = PLAY_NEXT + 7,       /* By a team-mate's rows to go, and again if a pass is clear. */
  PLAY_MATE_FREE = PLAY_MATE + 16, /* By the steps from a team-mate to the nearest defender. */
  PLAY_MATE_NEAR = PLAY_MATE_FREE + 5,
  PLAY_RACE, /* By how the nearest defender's steps compare with its rows. */
  PLAY_TERMS = PLAY_RACE + 9,
};

INLINE int walk_between(int square, int other) {
  return absolute((square & 7) - (other & 7)) + absolute((square >> 3) - (other >> 3));
}

INLINE int nearest_defender(const Ball *game, int square) {
  const uint8_t *defenders = &game->squares[game->attacker ? 0 : 3];
  return least(walk_between(defenders[0], square),
               least(walk_between(defenders[1], square), walk_between(defenders[2], square)));
}

INLINE void ball_tally_carrier(Tally *tally, const Ball *game) {
  const int ball = game->squares[game->carrier];
  const int goal = ball_goal_row(game, game->attacker);
  const int to_go = absolute(goal - (ball >> 3));
  const int defenders = 3 - 3 * game->attacker;
  int nearest = 7;
  int next = 7;
  for (int place = 0; place < 3; place++) {
    const int square = game->squares[defenders + place];
    const int ahead = most(-4, least(4, to_go - absolute(goal - (square >> 3))));
    term(tally, PLAY_DEFENDER + 9 * least(absolute((square & 7) - (ball & 7)), 4) + ahead + 4, 1);
    next = least(next, most(nearest, walk_between(square, ball)));
    nearest = least(nearest, walk_between(square, ball));

    const int mate = game->squares[3 - defenders + place];
    if (mate == ball)
      continue;
    const bool clear = ball_interceptor(game->squares, defenders, ball, mate) == NOBODY;
    term(tally, PLAY_MATE + 8 * clear + absolute(goal - (mate >> 3)), 1);
    term(tally, PLAY_MATE_FREE + least(nearest_defender(game, mate), 5) - 1, 1);
    term(tally, PLAY_MATE_NEAR, walk_between(mate, ball) == 1);
  }
  term(tally, PLAY_TO_GO + to_go, 1);
  term(tally, PLAY_COLUMN + least(ball & 7, 6 - (ball & 7)), 1);
  term(tally, PLAY_NEAREST + nearest - 1, 1);
  term(tally, PLAY_NEXT + next - 1, 1);
  term(tally, PLAY_RACE + most(-4, least(4, nearest - to_go)) + 4, 1);
  term(tally, PLAY_CLOSED, game->closed != 0);
}

static int ball_value(const Judge *judge, const pr_state *state, int seat) {
  const Ball *game = (const Ball *)state;
  if (!state->to_act || !game->lined_up)
    return state->to_act ? 0 : (seat == judge->seat ? 1 : -1) * final_value(judge, state, 0);
  const int attacker = game->attacker;
  const int lead = state->scores[attacker] - state->scores[1 - attacker];
  Tally tally = tally_for(judge);
  term(&tally, PLAY_LEAD, lead);
  term(&tally, PLAY_LATE_LEAD, lead * most(state->scores[0], state->scores[1]));
  for (int special = 0; special < 6; special++)
    term(&tally, PLAY_SPECIALS + special, game->held[attacker ^ special / 3] >> special % 3 & 1);
  if (game->carrier != NOBODY) {
    ball_tally_carrier(&tally, game);
  } else {
    /* A loose ball must be worse for the defenders than having it, or they never pick it up. */
    const int steps = game->loose == NOWHERE ? 3 : nearest_defender(game, game->loose);
    tally.sum += judge->weights[PLAY_LEAD] * (10 + steps) / 20;
  }
  return seat == attacker ? tally.sum : -tally.sum;
}

/* A program taken apart: each pyramid's three commands, and a fourth in case the small dashes. */
typedef struct {
  uint8_t routes[3][4];
  uint8_t pass; /* As a program has it. */
  uint8_t specials;
} Plan;

INLINE pr_action program_of(const Plan *plan) {
  pr_action program = plan->pass << BALL_PASS_SHIFT | (plan->specials & PR_BLITZ ? BALL_BLITZ : 0);
  for (int row = 0; row < 3; row++)
    program |= (25 * plan->routes[0][row] + 5 * plan->routes[1][row] + plan->routes[2][row])
               << 7 * row;
  if (plan->specials & PR_DASH && plan->routes[0][3] != STAND)
    program |= (1 + plan->routes[0][3]) << BALL_DASH_SHIFT;
  return program;
}

/* Mostly towards the row where `seat` scores, with sidesteps. */
INLINE int running_command(const Ball *game, int seat, uint64_t *seed) {
  static const uint8_t COMMANDS[2][12] = {
      {NORTH, NORTH, NORTH, NORTH, NORTH, NORTH, EAST, EAST, WEST, WEST, STAND, SOUTH},
      {SOUTH, SOUTH, SOUTH, SOUTH, SOUTH, SOUTH, EAST, EAST, WEST, WEST, STAND, NORTH}};
  return COMMANDS[seat != game->south][random_below(seed, 12)];
}

INLINE int after_command(int square, int command) {
  const int target = ball_target(square, command);
  return target == NOWHERE ? square : target;
}

/* The first step of one of the shortest ways. */
INLINE int command_towards(int square, int goal, uint64_t *seed) {
  const int east = (goal & 7) - (square & 7);
  const int north = (goal >> 3) - (square >> 3);
  if (random_below(seed, absolute(east) + absolute(north)) < absolute(east))
    return east > 0 ? EAST : WEST;
  return north > 0 ? NORTH : SOUTH;
}

/* An attacker runs. A defender heads for where the ball may go, and then back along its trail. */
static void plan_route(const Ball *game, int seat, int size, Plan *plan, uint64_t *seed) {
  int trail[3] = {game->carrier == NOBODY ? game->loose : game->squares[game->carrier]};
  int stops = seat == game->attacker ? 0 : 1 + random_below(seed, 3);
  for (int stop = 1; stop < stops; stop++)
    trail[stop] = after_command(trail[stop - 1], running_command(game, 1 - seat, seed));
  int square = game->squares[3 * seat + size];
  for (int row = 0; row < 4; row++) {
    while (stops && trail[stops - 1] == square)
      stops--;
    const int command = stops                    ? command_towards(square, trail[stops - 1], seed)
                        : seat == game->attacker ? running_command(game, seat, seed)
                                                 : random_below(seed, 5);
    plan->routes[size][row] = (uint8_t)command;
    square = after_command(square, command);
  }
}

static void plan_pass(const Ball *game, int seat, Plan *plan, uint64_t *seed) {
  const bool quick = ball_usable(game, seat) & PR_QUICK && game->carrier == 3 * seat + 1;
  const int row = 2 - random_below(seed, quick ? 3 : 2);
  const int thrower = game->carrier / 3 == seat ? game->carrier % 3 : random_below(seed, 3);
  plan->pass = (uint8_t)(1 + 3 * row + (thrower + 1 + random_below(seed, 2)) % 3);
  plan->routes[thrower][row] = STAND;
}

static Plan fresh_plan(const Ball *game, int seat, uint64_t *seed) {
  Plan plan = {.specials = (uint8_t)(ball_usable(game, seat) & random_below(seed, 8))};
  for (int size = 0; size < 3; size++)
    plan_route(game, seat, size, &plan, seed);
  if (game->carrier / 3 == seat && random_below(seed, 3) == 0)
    plan_pass(game, seat, &plan, seed);
  return plan;
}

static Plan changed_plan(const Ball *game, int seat, Plan plan, uint64_t *seed) {
  const int kind = random_below(seed, 16);
  const int size = random_below(seed, 3);
  if (kind < 2 && (plan.pass || seat == game->attacker || game->head.game != PR_PYRAMID_BALL)) {
    plan.pass = 0;
    if (kind)
      plan_pass(game, seat, &plan, seed);
  } else if (kind < 4 && ball_usable(game, seat)) {
    plan.specials = (uint8_t)(ball_usable(game, seat) & random_below(seed, 8));
    plan.routes[0][3] = (uint8_t)random_below(seed, 4);
  } else if (kind < 10) {
    plan_route(game, seat, size, &plan, seed);
  } else {
    uint8_t *command = &plan.routes[size][random_below(seed, 3)];
    *command = (uint8_t)((*command + 1 + random_below(seed, 4)) % 5);
  }
  return plan;
}

#endif
