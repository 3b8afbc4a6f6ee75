/* The baseline for a search in each kit: `depth_first POSITION DEPTH`.
 *
 * It lists and plays every action to that depth through the library's functions, as a bot would,
 * and prints how many positions it visited and the seconds of processor time that they took. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "pyramid_rules.h"

static int64_t visit(const pr_state *state, long depth) {
  if (!depth || !state->to_act)
    return 1;
  pr_action actions[PR_MAX_ACTIONS];
  const int32_t count = pr_legal_actions(state, state->to_act / 2, actions);
  int64_t positions = 1;
  for (int32_t place = 0; place < count; place++) {
    pr_state child;
    if (pr_play(state, actions[place], &child) == 0)
      positions += visit(&child, depth - 1);
  }
  return positions;
}

int main(int count, char **arguments) {
  uint64_t seed = 1;
  pr_state state;
  if (count != 3 || pr_parse_position(arguments[1], (int32_t)strlen(arguments[1]), &seed, &state)) {
    (void)fputs("Usage: depth_first POSITION DEPTH\n", stderr);
    return 2;
  }
  const clock_t began = clock();
  const int64_t positions = visit(&state, strtol(arguments[2], NULL, 10));
  printf("%" PRId64 " %f\n", positions, (double)(clock() - began) / CLOCKS_PER_SEC);
  return 0;
}
