/* How the engine puts a value on a position, and what it needs to know of a game to search it.
 *
 * A value is 256 times the log-odds of winning. It is a weighted sum of terms, and `fit.py` finds
 * the weights. All arithmetic is in integers, so that every machine plays the same moves. */
#ifndef ENGINE_JUDGE_H
#define ENGINE_JUDGE_H

#include "games.h"

enum { WIN = 30000, SURE = 10000, MOST_TERMS = 512 };

typedef struct {
  const int16_t *weights;
  int32_t *trace;                   /* If it is not null, each term's amount is added to it. */
  int seat;                         /* For whom the engine plays. */
  int boldness;                     /* As in `Question`. */
  uint8_t to_go[PR_MAX_SEATS][128]; /* Capture the Flag: the steps to the nearest opposing home. */
} Judge;

typedef struct {
  const int16_t *weights;
  int32_t *trace;
  int first; /* Where the present group of terms begins. */
  int sum;
} Tally;

INLINE Tally tally_for(const Judge *judge) { return (Tally){judge->weights, judge->trace, 0, 0}; }

INLINE void term(Tally *tally, int index, int amount) {
  tally->sum += tally->weights[tally->first + index] * amount;
  if (tally->trace)
    tally->trace[tally->first + index] += amount;
}

INLINE int least(int a, int b) { return a < b ? a : b; }
INLINE int most(int a, int b) { return a > b ? a : b; }

/* A bonus for the engine's seat, as a value to the seat that acts. */
INLINE int for_us(const Judge *judge, const pr_state *state, int bonus) {
  return actor(read_head(state)) == judge->seat ? bonus : -bonus;
}

/* A position's value to the seat that acts; with three seats, to `Judge.seat` or against it. */
typedef struct {
  int value;
  bool in_danger; /* The mover must stop a threat, or lose. */
} Estimate;

/* An action whose promise is at least this is never pruned or searched less deeply. */
enum { FORCING = 1 << 20 };

typedef struct {
  pr_action actions[PR_MAX_CHILDREN];
  int promise[PR_MAX_CHILDREN];
  int count;
} Choices;

INLINE void offer(Choices *choices, pr_action action, int promise) {
  choices->actions[choices->count] = action;
  choices->promise[choices->count++] = promise;
}

/* Long exchanges are cut off at this depth. */
enum { NO_EXCHANGES = -4 };

typedef struct {
  Estimate (*estimate)(const Judge *, const pr_state *);
  /* The actions worth trying. At `depth` 0 or below, only those that settle an exchange. */
  void (*choose)(const Judge *, const pr_state *, int depth, int ply, Choices *);
  void (*play)(pr_state *, pr_action, pr_action);
  int words;   /* How much of a state the game uses. */
  int margin;  /* How much one more ply may change a value. */
  int breadth; /* How many quiet actions are tried on the last ply. */
} Tactics;

/* The value of a finished match. A win is better soon, and a loss is better late. */
INLINE int final_value(const Judge *judge, const pr_state *state, int ply) {
  const int seat = judge->seat;
  const int quarters = quarter_points(read_head(state), seat);
  if (state->ranks[seat] == 1)
    return quarters == 4 ? WIN - ply : -judge->boldness;
  return (quarters ? -WIN / 2 : -WIN) + ply;
}

/* The chance of winning, from -4096 for none to 4096 for certainty. Averages are taken of this, so
 * that one lucky guess can't outweigh the rest. */
INLINE int chance_of(int value) {
  /* 4096 * tanh(value / 512), at every 128. */
  static const int16_t CURVE[17] = {0,    1003, 1893, 2602, 3119, 3475, 3707, 3856, 3949,
                                    4006, 4041, 4063, 4076, 4084, 4089, 4091, 4096};
  const int size = absolute(value);
  if (size >= 2048)
    return value < 0 ? -4096 : 4096;
  const int chance =
      CURVE[size / 128] + (CURVE[size / 128 + 1] - CURVE[size / 128]) * (size % 128) / 128;
  return value < 0 ? -chance : chance;
}

/* Like `chance_of`, but it still tells good from better in a match that is all but decided. */
INLINE int utility(int value) {
  const int size = absolute(value);
  const int extra = size < SURE ? least(size, 3000) / 4 : 750 + most(0, size - WIN + 50);
  return chance_of(value) + (value < 0 ? -extra : extra);
}

typedef struct {
  int32_t seat;
  int32_t work;    /* How many positions to look at. Each action gets one look, whatever this is. */
  pr_action given; /* An action to put a value on too, or -1. */
  /* How much it expects of a weaker opponent: 0 judges fairly. A draw is worth this much less, and
   * in Pyramid Ball the opponent is taken to be naive in this many turns of 256. */
  int32_t boldness;
  uint64_t seed;
  const int16_t *weights;
} Question;

/* The chances are as `chance_of` gives them. */
typedef struct {
  pr_action best;
  int32_t chance, given_chance;
} Answer;

#endif
