/* Feeds the library damaged text and wild numbers: `fuzz ROUNDS`. Build it with the sanitizers.
 *
 * Each round damages the text of a real position, action or game. Whatever the library accepts must
 * behave as a real one does, down to the end of a match. The draws are seeded, so a failure
 * repeats.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pyramid_rules.h"

enum { ROOM = 2 * PR_MAX_POSITION_TEXT };

static const char *const GAMES[] = {
    "ambush",
    "infiltrate,turn_limit=40",
    "capture-the-flag,quiet_limit=30",
    "capture-the-flag-3p",
    "martian-stratego,mountains=centre,quiet_limit=60",
    "martian-stratego-scrambled,mountains=flanks",
    "pyramid-ball,toss=true,turn_limit=9",
    "pyramid-ball-advanced,toss=false",
};

static uint64_t seed = 1;
static char input[ROOM]; /* What is being tried, for the report of a failure. */
static long accepted[3];

#define REQUIRE(condition) require(condition, #condition)

static void require(int holds, const char *condition) {
  if (!holds) {
    (void)fprintf(stderr, "failed: %s\ninput: %s\n", condition, input);
    abort();
  }
}

static int below(int count) {
  static uint64_t random = 1;
  random = random * 6364136223846793005U + 1442695040888963407U;
  return (int)((random >> 33) % (uint64_t)count);
}

static char any_letter(int length) {
  static const char LIKELY[] = "0123456789abcdefghkSMLsmlRYGBrygoxXivVnw.#/-,:@=()!?+ dq";
  if (length && below(2))
    return input[below(length)];
  return (char)(below(16) ? LIKELY[below(sizeof LIKELY - 1)] : below(256));
}

/* Damages `input`, and returns a copy with no room to spare, so that reading past it is caught. */
static char *damaged(int32_t *length) {
  int size = (int)strlen(input);
  for (int edits = 1 + below(2) * below(4); edits > 0; edits--) {
    const int at = below(size + 1);
    const int other = below(size + 1);
    const int span = 1 + below(2) * below(12);
    const char letter = input[at];
    const int kind = below(8);
    if (kind < 3) {
      input[at] = any_letter(size);
    } else if (kind == 3) {
      input[at] = input[other];
      input[other] = letter;
    } else if (kind == 4) {
      input[at] = (char)(letter + 2 * below(2) - 1);
    } else if (kind == 5 && at + span <= size) {
      memmove(input + at, input + at + span, (size_t)(size - at - span));
      size -= span;
    } else if (kind == 6 && at + span <= size) {
      memmove(input + at + span, input + at, (size_t)(size - at));
      size += span;
    } else if (!below(4)) {
      size = at;
    }
  }
  input[size] = '\0';
  char *copy = malloc((size_t)size + !size);
  REQUIRE(copy != NULL);
  *length = size;
  return memcpy(copy, input, (size_t)size);
}

static void check_reads_back(const pr_state *state) {
  char text[PR_MAX_POSITION_TEXT];
  pr_state again;
  const int32_t length = pr_format_position(state, PR_SEES_ALL, text);
  REQUIRE(pr_parse_position(text, length, &seed, &again) == 0);
  REQUIRE(!memcmp(state, &again, sizeof again) && pr_hash(state) == pr_hash(&again));
}

static void check_board(const pr_state *state) {
  pr_piece pieces[PR_MAX_PIECES];
  pr_facts facts;
  char name[PR_MAX_ACTION_TEXT];
  for (int count = pr_pieces(state, pieces); count-- > 0;)
    REQUIRE(pr_format_square(state, pieces[count].column, pieces[count].row, name) > 0);
  REQUIRE(pr_get_facts(state, &facts) == 0 && (facts.phase == PR_OVER) == !state->to_act);
  pr_state guess;
  REQUIRE(pr_redraw(state, below(state->seats), &seed, &guess) == 0);
  check_reads_back(&guess);
}

static void play_any(pr_state *state) {
  const int seat = state->to_act == 3 ? 0 : state->to_act / 2;
  pr_action first = below(400) ? pr_random_action(state, seat, &seed) : PR_FORFEIT;
  if (state->to_act != 3) {
    REQUIRE(pr_play(state, first, state) == 0);
    return;
  }
  const pr_action second = pr_random_action(state, 1, &seed);
  if (below(8) || pr_play_both(state, PR_FOUL, second, state) != 0)
    REQUIRE(pr_play_both(state, first, second, state) == 0);
}

/* An action is legal exactly if it is listed, and has one spelling or none. */
static void check_action(const pr_state *state, pr_action action) {
  const int seat = below(5) - 1;
  pr_action listed[PR_MAX_ACTIONS];
  const int count = pr_legal_actions(state, seat, listed);
  int is_listed = action == PR_FORFEIT && count > 0;
  for (int place = 0; place < count; place++)
    is_listed |= listed[place] == action;
  const int is_legal = pr_check(state, seat, action) == 0;
  REQUIRE(count != 0 && (count == PR_TOO_MANY_ACTIONS || is_legal == is_listed));
  char text[PR_MAX_ACTION_TEXT];
  const int32_t length = pr_format_action(state, action, text);
  REQUIRE(length < 0 ? !is_legal : pr_parse_action(state, text, length) == action);
  pr_state next;
  if (pr_play(state, action, &next) == 0 || pr_play_both(state, action, action, &next) == 0)
    check_reads_back(&next);
}

static void check_plays_on(pr_state state) {
  static pr_state children[PR_MAX_CHILDREN];
  pr_action actions[PR_MAX_CHILDREN];
  check_board(&state);
  const int count = pr_children(&state, actions, children);
  REQUIRE(count < 0 || pr_perft(&state, 1) == count);
  if (count > 0)
    check_reads_back(&children[below(count)]);
  for (int decisions = below(8); decisions > 0 && state.to_act; decisions--) {
    play_any(&state);
    check_reads_back(&state);
  }
  pr_outcome outcome;
  if (!below(8))
    REQUIRE(pr_playouts(&state, 1, &seed, &outcome) == 0);
}

static void fuzz_game(void) {
  (void)snprintf(input, sizeof input, "%s", GAMES[below(8)]);
  int32_t length;
  char *text = damaged(&length);
  pr_state state;
  if (pr_start(text, length, &state) == 0) {
    accepted[0]++;
    check_plays_on(state);
  }
  free(text);
}

static void fuzz_position(const pr_state *real) {
  pr_format_position(real, below(real->seats + 1) - 1, input);
  int32_t length;
  char *text = damaged(&length);
  pr_state state;
  if (pr_parse_position(text, length, &seed, &state) == 0) {
    accepted[1]++;
    check_plays_on(state);
  }
  free(text);
}

static void fuzz_action(const pr_state *real) {
  const pr_action legal = pr_random_action(real, real->to_act / 2, &seed);
  REQUIRE(pr_format_action(real, legal, input) > 0);
  check_action(real,
               (pr_action)((uint32_t)legal ^ 1U << below(32) ^ (uint32_t)below(2) << below(16)));
  check_action(real, below(1 << 30) >> below(30));
  int32_t length;
  char *text = damaged(&length);
  const pr_action action = pr_parse_action(real, text, length);
  if (action >= 0) {
    accepted[2]++;
    char spelling[PR_MAX_ACTION_TEXT];
    REQUIRE(pr_format_action(real, action, spelling) == length && !strcmp(spelling, input));
    check_action(real, action);
  }
  free(text);
}

int main(int count, char **arguments) {
  const long rounds = count > 1 ? strtol(arguments[1], NULL, 10) : 0;
  pr_state states[8] = {0};
  for (long round = 0; round < rounds; round++) {
    pr_state *state = &states[round % 8];
    if (!state->to_act)
      REQUIRE(pr_start(GAMES[round % 8], (int32_t)strlen(GAMES[round % 8]), state) == 0);
    fuzz_action(state);
    play_any(state);
    for (int tries = 0; tries < 8; tries++)
      fuzz_position(state);
    fuzz_game();
  }
  printf("%ld rounds of fuzzing. Accepted: %ld games, %ld positions, %ld actions.\n", rounds,
         accepted[0], accepted[1], accepted[2]);
  /* A fuzzer whose every input is refused would test little. */
  return !(accepted[0] && accepted[1] && accepted[2]);
}
