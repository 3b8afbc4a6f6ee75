/* One step of Pyramid Ball: six pyramids try to move at once, and their conflicts are settled.
 *
 * Pyramids are numbered 0 to 5: seat 0's S, M and L, then seat 1's. A set of them is a bit set. */
#ifndef PR_PYRAMID_BALL_STEP_H
#define PR_PYRAMID_BALL_STEP_H

#include "common.h"

enum { NORTH, EAST, SOUTH, WEST, STAND };
enum { NOBODY = 6 };

/* The square at `square` + `step`, or NOWHERE if that is off the field. */
INLINE int ball_beside(int square, int step) {
  const int target = square + step;
  return (unsigned)target < 64 && (target & 7) != 7 ? target : NOWHERE;
}

INLINE int ball_target(int square, int command) {
  static const int STEPS[5] = {8, 1, -8, -1, 0};
  return ball_beside(square, STEPS[command]);
}

INLINE unsigned ball_team(int seat) { return 7U << 3 * seat; }

/* Those of `who` whose entry in `squares` is `square`. */
INLINE unsigned ball_those_on(const uint8_t squares[6], unsigned who, int square) {
  unsigned found = 0;
  for (int pyramid = 0; pyramid < 6; pyramid++)
    found |= (unsigned)(squares[pyramid] == square) << pyramid;
  return found & who;
}

INLINE uint64_t ball_squares_of(const uint8_t squares[6], unsigned who) {
  uint64_t found = 0;
  for (int pyramid = 0; pyramid < 6; pyramid++)
    found |= (uint64_t)(who >> pyramid & 1) << squares[pyramid];
  return found;
}

typedef struct {
  const uint8_t *squares, *targets;
  unsigned attackers, leaving, pushers;
  uint64_t lines[6];   /* By pusher, the squares of the attackers that it would shift. */
  uint8_t landings[6]; /* By pusher. */
} Conflict;

/* Those who share a target or would swap squares. A defender gives way only to a defender. */
static unsigned ball_clashing(const Conflict *step) {
  unsigned clashing = 0;
  EACH_BIT (rest, step->leaving) {
    const int pyramid = first_bit(rest);
    const unsigned rivals = has_bit(step->attackers, pyramid) ? 63 : ~step->attackers;
    const unsigned others = step->leaving & rivals & ~(1U << pyramid);
    const unsigned ahead = ball_those_on(step->squares, others, step->targets[pyramid]);
    if (ball_those_on(step->targets, others, step->targets[pyramid]) |
        ball_those_on(step->targets, ahead, step->squares[pyramid]))
      clashing |= 1U << pyramid;
  }
  return clashing;
}

/* The first test: of those whose target holds a staying pyramid, who stops and who pushes. */
static unsigned ball_blocked(Conflict *step) {
  const uint64_t staying = ball_squares_of(step->squares, ~step->leaving);
  const uint64_t pushable = ball_squares_of(step->squares, ~step->leaving & step->attackers);
  unsigned blocked = 0;
  step->pushers = 0;
  EACH_BIT (rest, step->leaving) {
    const int pyramid = first_bit(rest);
    int square = step->targets[pyramid];
    if (!has_bit(staying, square))
      continue;
    if (has_bit(step->attackers, pyramid) || !has_bit(pushable, square)) {
      blocked |= 1U << pyramid;
      continue;
    }
    const int direction = square - step->squares[pyramid];
    step->pushers |= 1U << pyramid;
    for (step->lines[pyramid] = 0; has_bit(pushable, square);
         square = ball_beside(square, direction))
      step->lines[pyramid] |= BIT(square);
    step->landings[pyramid] = (uint8_t)square;
  }
  return blocked;
}

/* The second test: pushers whose line has nowhere to land, or crosses another push. */
static unsigned ball_failing(const Conflict *step) {
  const uint64_t no_room = BIT(NOWHERE) | ball_squares_of(step->squares, ~step->leaving) |
                           ball_squares_of(step->targets, step->leaving & ~step->attackers);
  unsigned failing = 0;
  EACH_BIT (rest, step->pushers) {
    const int pusher = first_bit(rest);
    uint64_t crossed = 0;
    EACH_BIT (others, step->pushers ^ 1U << pusher) {
      crossed |= step->lines[first_bit(others)] | BIT(step->landings[first_bit(others)]);
    }
    if (has_bit(no_room | crossed, step->landings[pusher]) || step->lines[pusher] & crossed)
      failing |= 1U << pusher;
  }
  return failing;
}

/* The third test: those who head for a landing. After the second, they are all attackers. */
static unsigned ball_cut_off(const Conflict *step) {
  unsigned stopped = 0;
  EACH_BIT (rest, step->pushers) {
    stopped |= ball_those_on(step->targets, step->leaving, step->landings[first_bit(rest)]);
  }
  return stopped;
}

typedef struct {
  unsigned stunned; /* Those who were stopped or pushed. */
  int tackler;      /* Who pushed the carrier, or NOBODY. */
} Settled;

/* Moves `squares` on. Each of `leaving` has a target on the field other than its own square. */
static Settled ball_settle(uint8_t squares[6], const uint8_t targets[6], unsigned leaving,
                           int attacker, int carrier) {
  const uint8_t before[6] = {squares[0], squares[1], squares[2],
                             squares[3], squares[4], squares[5]};
  Conflict step = {
      .squares = before, .targets = targets, .attackers = ball_team(attacker), .leaving = leaving};
  unsigned stopping = ball_clashing(&step);
  do {
    step.leaving &= ~stopping;
    stopping = ball_blocked(&step);
    if (!stopping && step.pushers) {
      stopping = ball_failing(&step);
      stopping = stopping ? stopping : ball_cut_off(&step);
    }
  } while (stopping);

  Settled settled = {leaving & ~step.leaving, NOBODY};
  EACH_BIT (rest, step.leaving) {
    squares[first_bit(rest)] = targets[first_bit(rest)];
  }
  EACH_BIT (rest, step.pushers) {
    const int pusher = first_bit(rest);
    EACH_BIT (line, step.lines[pusher]) {
      const int pushed = first_bit(ball_those_on(before, 63, first_bit(line)));
      squares[pushed] = (uint8_t)(before[pushed] + targets[pusher] - before[pusher]);
      settled.stunned |= 1U << pushed;
      if (pushed == carrier && before[pushed] == targets[pusher])
        settled.tackler = pusher;
    }
  }
  return settled;
}

/* Which of the team that begins at `first` intercepts a pass between two squares, or NOBODY. */
static int ball_interceptor(const uint8_t squares[6], int first, int from, int to) {
  const int east = (to & 7) - (from & 7);
  const int north = (to >> 3) - (from >> 3);
  int nearest = NOBODY;
  int least = 99;
  for (int defender = first; defender < first + 3; defender++) {
    const int x = (squares[defender] & 7) - (from & 7);
    const int y = (squares[defender] >> 3) - (from >> 3);
    /* The cross product measures how far the centre is from the line. Equality is a corner. */
    const bool crossed = x * (x - east) <= 0 && y * (y - north) <= 0 &&
                         2 * absolute(east * y - north * x) < absolute(east) + absolute(north);
    if (crossed && absolute(x) + absolute(y) < least) {
      least = absolute(x) + absolute(y);
      nearest = defender;
    }
  }
  return nearest;
}

#endif
