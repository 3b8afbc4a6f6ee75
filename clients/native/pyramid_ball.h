/* Pyramid Ball, basic and advanced. */
#ifndef PR_PYRAMID_BALL_H
#define PR_PYRAMID_BALL_H

#include "pyramid_ball_step.h"

typedef struct OVERLAY {
  Head head;
  uint8_t squares[6];
  uint8_t carrier;  /* A pyramid, or NOBODY. */
  uint8_t loose;    /* The square of a ball that was placed after a goal, or NOWHERE. */
  uint8_t attacker; /* The seat that has the ball, or had it last. */
  uint8_t south;    /* The seat that scores on row 8. */
  uint8_t closed;   /* 1 plus the seat that must keep out of its scoring row, or 0. */
  uint8_t lined_up; /* Whether the toss is settled, so that the pyramids are on the field. */
  uint8_t held[2], picked[2], fouls[2];
  uint8_t ties;
  /* The rest of a turn that waits for the ball to be placed. They are 0 between turns. */
  uint8_t stage, scorer, stunned, unused[2];
  pr_action programs[2];
} Ball;

/* A program has seven bits for each row: 25 * S's command + 5 * M's + L's. Four bits follow for the
 * pass (1 + 3 * row + receiver), three for the dash (1 + command), and one for the blitz. The other
 * actions add a size, a side, a square or a special's place to their kind. */
enum {
  BALL_PASS_SHIFT = 21,
  BALL_DASH_SHIFT = 25,
  BALL_BLITZ = 1 << 28,
  BALL_STAND_STILL = 124 | 124 << 7 | 124 << 14,
  BALL_TOSS = 1 << 29,
  BALL_SIDE = BALL_TOSS + 64,
  BALL_PLACE = BALL_TOSS + 128,
  BALL_PICK = BALL_TOSS + 192,
};
enum { BALL_STAGES = 9, BALL_MOST_TIES = 10, BALL_MOST_FOULS = 3 };

INLINE int ball_row(pr_action program, int row) { return program >> 7 * row & 127; }
INLINE int ball_pass(pr_action program) { return program >> BALL_PASS_SHIFT & 15; }
INLINE int ball_dash(pr_action program) { return program >> BALL_DASH_SHIFT & 7; }

INLINE int ball_specials(pr_action program) {
  return PR_DASH * (ball_dash(program) != 0) + PR_QUICK * (ball_pass(program) - 1U < 3) +
         PR_BLITZ * (program >> 28 & 1);
}

/* A team's commands in the step of a row. A large that blitzed has none left after row 1. */
INLINE void ball_commands(pr_action program, int row, uint8_t commands[3]) {
  const unsigned code = (unsigned)ball_row(program, row);
  commands[0] = (uint8_t)(code / 25);
  commands[1] = (uint8_t)(code / 5 % 5);
  commands[2] = (uint8_t)(row && program & BALL_BLITZ ? STAND : code % 5);
}

INLINE int ball_goal_row(const Ball *game, int seat) { return seat == game->south ? 7 : 0; }

INLINE int ball_points_to_win(const Ball *game) {
  return game->head.game == PR_PYRAMID_BALL ? 1 : 6;
}

INLINE int ball_usable(const Ball *game, int seat) {
  const bool carries = game->attacker == seat && game->carrier != NOBODY;
  return game->held[seat] & (carries ? ~PR_BLITZ : ~0);
}

/* What stops a turn early. */
typedef enum { PLAY_ON, MATCH_WON, GOAL_MADE } Halt;

INLINE Halt ball_score(Ball *game) {
  return ++game->head.scores[game->attacker] == ball_points_to_win(game) ? MATCH_WON : PLAY_ON;
}

static Halt ball_win(Ball *game, int pyramid) {
  game->carrier = (uint8_t)pyramid;
  game->attacker = (uint8_t)(pyramid / 3);
  game->closed = 0;
  return ball_score(game);
}

static Halt ball_goal(Ball *game, int scorer) {
  game->carrier = (uint8_t)scorer;
  if (ball_score(game) == MATCH_WON)
    return MATCH_WON;
  game->carrier = NOBODY;
  game->scorer = (uint8_t)scorer;
  game->closed = (uint8_t)(1 + game->attacker);
  return GOAL_MADE;
}

INLINE Halt ball_throw(Ball *game, int row) {
  const int seat = game->attacker;
  const int thrower = game->carrier;
  const int named = ball_pass(game->programs[seat]) - 1 - 3 * row;
  if (named < 0 || named > 2 || thrower == NOBODY)
    return PLAY_ON;
  const int receiver = 3 * seat + named;
  uint8_t commands[3];
  ball_commands(game->programs[seat], row, commands);
  const bool stands = has_bit(game->stunned, thrower) || commands[thrower % 3] == STAND;
  if (receiver == thrower || !stands || (row == 0 && thrower % 3 != 1))
    return PLAY_ON;

  game->closed = 0;
  const uint8_t *squares = game->squares;
  const int interceptor =
      ball_interceptor(squares, 3 - 3 * seat, squares[thrower], squares[receiver]);
  if (interceptor != NOBODY)
    return ball_win(game, interceptor);
  if (squares[receiver] >> 3 == ball_goal_row(game, seat))
    return ball_goal(game, receiver);
  game->carrier = (uint8_t)receiver;
  return PLAY_ON;
}

/* Changes the targets of a team whose scoring row is closed to it. A turn pauses only at a goal,
 * and its scorers needn't leave until the next turn. */
static void ball_keep_out(const Ball *game, uint8_t targets[6]) {
  const int seat = game->closed - 1;
  const int row = ball_goal_row(game, seat);
  for (int pyramid = 3 * seat; pyramid < 3 * seat + 3; pyramid++) {
    const int square = game->squares[pyramid];
    if (square >> 3 != row && targets[pyramid] >> 3 == row)
      targets[pyramid] = NOWHERE;
    else if (square >> 3 == row && !game->stage && !has_bit(game->stunned, pyramid))
      targets[pyramid] = (uint8_t)ball_target(square, row ? SOUTH : NORTH);
  }
}

/* What a step did to the ball, if there was no tackle. `from` is where the carrier stood. */
INLINE Halt ball_follow(Ball *game, int from) {
  if (game->carrier == NOBODY) {
    const unsigned taker = ball_those_on(game->squares, ball_team(1 - game->attacker), game->loose);
    if (taker) {
      game->carrier = (uint8_t)first_bit(taker);
      game->attacker ^= 1;
      game->loose = NOWHERE;
    }
    return PLAY_ON;
  }
  const int row = game->squares[game->carrier] >> 3;
  if (game->closed && row != ball_goal_row(game, game->closed - 1))
    game->closed = 0;
  if (row == ball_goal_row(game, game->attacker) && row != from >> 3)
    return ball_goal(game, game->carrier);
  return PLAY_ON;
}

static Halt ball_step(Ball *game, const uint8_t commands[6]) {
  uint8_t targets[6];
  for (int pyramid = 0; pyramid < 6; pyramid++) {
    const int command = has_bit(game->stunned, pyramid) ? STAND : commands[pyramid];
    targets[pyramid] = (uint8_t)ball_target(game->squares[pyramid], command);
  }
  if (game->closed)
    ball_keep_out(game, targets);
  unsigned leaving = 0;
  unsigned stopped = 0;
  uint64_t used = 0;
  for (int pyramid = 0; pyramid < 6; pyramid++) {
    const bool off = targets[pyramid] == NOWHERE;
    targets[pyramid] = off ? game->squares[pyramid] : targets[pyramid];
    stopped |= (unsigned)off << pyramid;
    leaving |= (unsigned)(targets[pyramid] != game->squares[pyramid]) << pyramid;
    used |= BIT(targets[pyramid]) | BIT(game->squares[pyramid]);
  }
  game->stunned |= (uint8_t)stopped;
  const int from = game->squares[game->carrier % NOBODY];
  /* In most steps everybody heads for an empty square of their own. */
  if (count_bits(used) == 6 + count_bits(leaving)) {
    for (int pyramid = 0; pyramid < 6; pyramid++)
      game->squares[pyramid] = targets[pyramid];
    return ball_follow(game, from);
  }
  const Settled settled =
      ball_settle(game->squares, targets, leaving, game->attacker, game->carrier);
  game->stunned |= (uint8_t)settled.stunned;
  return settled.tackler == NOBODY ? ball_follow(game, from) : ball_win(game, settled.tackler);
}

INLINE Halt ball_row_step(Ball *game, int row) {
  uint8_t commands[6];
  ball_commands(game->programs[0], row, commands);
  ball_commands(game->programs[1], row, commands + 3);
  return ball_step(game, commands);
}

/* A step in which only blitzing larges take part, with the commands of `row`. */
INLINE Halt ball_blitz_step(Ball *game, int row) {
  if (!((game->programs[0] | game->programs[1]) & BALL_BLITZ))
    return PLAY_ON;
  uint8_t commands[6] = {STAND, STAND, STAND, STAND, STAND, STAND};
  for (int seat = 0; seat < 2; seat++)
    if (game->programs[seat] & BALL_BLITZ)
      commands[3 * seat + 2] = (uint8_t)(ball_row(game->programs[seat], row) % 5);
  return ball_step(game, commands);
}

INLINE Halt ball_dash_step(Ball *game) {
  if (!ball_dash(game->programs[0] | game->programs[1]))
    return PLAY_ON;
  uint8_t commands[6] = {STAND, STAND, STAND, STAND, STAND, STAND};
  for (int seat = 0; seat < 2; seat++)
    if (ball_dash(game->programs[seat]))
      commands[seat ? 3 : 0] = (uint8_t)(ball_dash(game->programs[seat]) - 1);
  return ball_step(game, commands);
}

/* The first seat that has conceded a point for which a special is still to be picked, or -1. */
INLINE int ball_picker(const Ball *game) {
  for (int seat = 0; seat < 2; seat++)
    if (game->picked[seat] != 7 && count_bits(game->picked[seat]) < game->head.scores[1 - seat])
      return seat;
  return -1;
}

INLINE void ball_ask_next(Ball *game) {
  const int picker = ball_picker(game);
  if (picker < 0)
    ask_both(&game->head, PR_PROGRAM);
  else
    ask(&game->head, picker, PR_PICK);
}

/* Plays a turn, or the rest of one that a goal has paused. */
static void ball_play_turn(Ball *game) {
  Halt halt = PLAY_ON;
  int next = game->stage;
#define BALL_STAGE(number, action)                                                                 \
  (!halt && next == (number) ? (void)(halt = (action), next++) : (void)0)
  BALL_STAGE(0, ball_throw(game, 0));
  BALL_STAGE(1, ball_row_step(game, 0));
  BALL_STAGE(2, ball_blitz_step(game, 1));
  BALL_STAGE(3, ball_blitz_step(game, 2));
  BALL_STAGE(4, ball_throw(game, 1));
  BALL_STAGE(5, ball_row_step(game, 1));
  BALL_STAGE(6, ball_throw(game, 2));
  BALL_STAGE(7, ball_row_step(game, 2));
  BALL_STAGE(8, ball_dash_step(game));
#undef BALL_STAGE
  if (halt == GOAL_MADE) {
    game->stage = (uint8_t)next;
    ask(&game->head, 1 - game->attacker, PR_FOLLOW_UP);
    return;
  }
  game->stage = game->scorer = game->stunned = 0;
  game->programs[0] = game->programs[1] = 0;
  if (++game->head.turns == game->head.limit || halt == MATCH_WON)
    finish(&game->head, game->head.scores[0] - game->head.scores[1]);
  else
    ball_ask_next(game);
}

static void ball_line_up(Ball *game, int south) {
  static const uint8_t STARTS[6] = {21, 27, 17, 45, 35, 41};
  for (int pyramid = 0; pyramid < 6; pyramid++)
    game->squares[pyramid] = STARTS[(pyramid + 3 * south) % 6];
  game->carrier = (uint8_t)(3 * south + 1);
  game->loose = NOWHERE;
  game->attacker = game->south = (uint8_t)south;
  game->lined_up = 1;
  ask_both(&game->head, PR_PROGRAM);
}

static void ball_toss(Ball *game, int first, int second) {
  if (first == second && ++game->ties < BALL_MOST_TIES)
    return;
  game->ties = 0;
  ask(&game->head, second == (first + 1) % 3, PR_SIDE);
}

INLINE void ball_play(pr_state *state, pr_action first, pr_action second) {
  Ball *game = (Ball *)state;
  const int seat = actor(&game->head);
  if (first < BALL_TOSS) {
    game->programs[0] = first;
    game->programs[1] = second;
    game->fouls[0] = game->fouls[1] = 0;
    game->held[0] &= (uint8_t)~ball_specials(first);
    game->held[1] &= (uint8_t)~ball_specials(second);
    ball_play_turn(game);
  } else if (first >= BALL_PICK) {
    game->held[seat] |= (uint8_t)(1 << (first & 3));
    game->picked[seat] |= (uint8_t)(1 << (first & 3));
    ball_ask_next(game);
  } else if (first >= BALL_PLACE) {
    game->loose = first & 63;
    ball_play_turn(game);
  } else if (first >= BALL_SIDE) {
    ball_line_up(game, seat ^ (first & 1));
  } else {
    ball_toss(game, first & 3, second & 3);
  }
}

/* At least one of the actions is a forfeit or a foul. */
static void ball_forfeit(pr_state *state, pr_action first, pr_action second) {
  Ball *game = (Ball *)state;
  pr_action actions[2] = {first, second};
  uint8_t fouls[2] = {game->fouls[0], game->fouls[1]};
  for (int seat = 0; seat < 2 && game->head.phase == PR_PROGRAM; seat++) {
    fouls[seat] = (uint8_t)(actions[seat] == PR_FOUL ? fouls[seat] + 1 : 0);
    if (fouls[seat])
      actions[seat] = fouls[seat] == BALL_MOST_FOULS ? PR_FORFEIT : BALL_STAND_STILL;
  }
  game->ties = 0;
  if (actions[0] == PR_FORFEIT || actions[1] == PR_FORFEIT)
    forfeit_of_two(state, actions[0], actions[1]);
  else
    ball_play(state, actions[0], actions[1]);
  game->fouls[0] = fouls[0];
  game->fouls[1] = fouls[1];
}

/* The first empty square on each side of the scorer, where there is one. */
static int ball_list_places(const Ball *game, pr_action *actions) {
  const uint64_t occupied = ball_squares_of(game->squares, 63);
  int count = 0;
  for (int step = -1; step <= 1; step += 2) {
    int square = game->squares[game->scorer];
    while (has_bit(occupied, square))
      square = ball_beside(square, step);
    if (square != NOWHERE)
      actions[count++] = BALL_PLACE + square;
  }
  return count;
}

static int ball_list(const pr_state *state, pr_action *actions) {
  const Ball *game = (const Ball *)state;
  const int phase = game->head.phase;
  if (phase == PR_PROGRAM)
    return PR_TOO_MANY_ACTIONS;
  if (phase == PR_FOLLOW_UP)
    return ball_list_places(game, actions);
  const pr_action kind = phase == PR_TOSS ? BALL_TOSS : phase == PR_SIDE ? BALL_SIDE : BALL_PICK;
  int count = 0;
  EACH_BIT (rest, phase == PR_SIDE ? 3U : 7U & ~game->picked[actor(&game->head)]) {
    actions[count++] = kind + first_bit(rest);
  }
  return count;
}

INLINE bool ball_is_program(pr_action action) {
  return action < BALL_TOSS && ball_row(action, 0) < 125 && ball_row(action, 1) < 125 &&
         ball_row(action, 2) < 125 && ball_pass(action) < 10 && ball_dash(action) < 5;
}

INLINE bool ball_allows(const pr_state *state, int seat, pr_action action) {
  const Ball *game = (const Ball *)state;
  if (game->head.phase == PR_PROGRAM)
    return ball_is_program(action) && !(ball_specials(action) & ~ball_usable(game, seat));
  pr_action actions[3];
  for (int count = ball_list(state, actions); count-- > 0;)
    if (actions[count] == action)
      return true;
  return false;
}

INLINE pr_action ball_draw(const pr_state *state, int seat, uint64_t *seed) {
  const Ball *game = (const Ball *)state;
  if (game->head.phase != PR_PROGRAM) {
    pr_action actions[3] = {0};
    return actions[random_below(seed, ball_list(state, actions))];
  }
  const int usable = ball_usable(game, seat);
  const uint64_t bits = random_bits(seed);
  const int rows = scaled((uint32_t)bits, 125 * 125 * 125);
  pr_action program = rows % 125 | rows / 125 % 125 << 7 | rows / (125 * 125) << 14;
  const int pass = scaled((uint32_t)(bits >> 32), usable & PR_QUICK ? 10 : 7);
  program |= (pass && !(usable & PR_QUICK) ? pass + 3 : pass) << BALL_PASS_SHIFT;
  if (usable & PR_DASH)
    program |= random_below(seed, 5) << BALL_DASH_SHIFT;
  if (usable & PR_BLITZ)
    program |= random_below(seed, 2) * BALL_BLITZ;
  return program;
}

#endif
