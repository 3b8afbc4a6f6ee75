/* The library's functions. Each checks what it is given, and passes it to the state's game. */
#include "games.h"

/* Returns `function(rules, ...)`. Naming each game's rules lets the compiler inline them. */
#define RETURN_FOR_GAME(state, function, ...)                                                      \
  switch ((state)->game) {                                                                         \
  case PR_AMBUSH:                                                                                  \
    return function(&AMBUSH, __VA_ARGS__);                                                         \
  case PR_INFILTRATE:                                                                              \
    return function(&INFILTRATE, __VA_ARGS__);                                                     \
  case PR_CAPTURE_THE_FLAG:                                                                        \
  case PR_CAPTURE_THE_FLAG_3P:                                                                     \
    return function(&CAPTURE_THE_FLAG, __VA_ARGS__);                                               \
  case PR_MARTIAN_STRATEGO:                                                                        \
  case PR_MARTIAN_STRATEGO_SCRAMBLED:                                                              \
    return function(&MARTIAN_STRATEGO, __VA_ARGS__);                                               \
  case PR_PYRAMID_BALL:                                                                            \
  case PR_PYRAMID_BALL_ADVANCED:                                                                   \
    return function(&PYRAMID_BALL, __VA_ARGS__);                                                   \
  default:                                                                                         \
    return PR_EMPTY_STATE;                                                                         \
  }

const char *pr_error_text(int32_t error) {
  static const char *const TEXTS[] = {
      "there is no error",
      "the native rules don't have this game",
      "the game has no such option, or the option can't have this value",
      "the text is not written as a position of this game",
      "no match of this game can reach this position",
      "the action is not written in this game's notation",
      "the action is not legal in this position",
      "the game is over",
      "this seat does not owe the decision",
      "this decision takes one action",
      "this decision takes two actions, one for each seat",
      "the decision has too many actions to list",
      "a number is out of range",
      "the state is empty: start a game or read a position first",
  };
  return error <= 0 && error >= PR_EMPTY_STATE ? TEXTS[-error] : "the error is not known";
}

const char *pr_game_id(int32_t game) { return is_game(game) ? GAMES[game - 1].id : ""; }

static Reader reader_of(const char *text, int32_t length) {
  if (length <= 0)
    text = "";
  return (Reader){text, text + (length > 0 ? length : 0), false};
}

static int32_t close_text(const char *text, Writer *writer) {
  *writer->at = '\0';
  return (int32_t)(writer->at - text);
}

int32_t pr_start(const char *game, int32_t length, pr_state *state) {
  Reader reader = reader_of(game, length);
  pr_state fresh = {0};
  const int32_t error = read_game(&fresh, &reader);
  if (error || reader.at != reader.end)
    return error ? error : PR_BAD_OPTION;
  game_of(&fresh)->rules->start(&fresh);
  *state = fresh;
  return 0;
}

int32_t pr_parse_position(const char *text, int32_t length, uint64_t *seed, pr_state *state) {
  if (length >= PR_MAX_POSITION_TEXT)
    return PR_MALFORMED_POSITION;
  Reader reader = reader_of(text, length);
  /* A line of a file, or a pasted one, may have white space around it. */
  while (take_letter(&reader, " \t\r\n") >= 0) {
  }
  while (reader.end > reader.at && (unsigned char)reader.end[-1] <= ' ')
    reader.end--;
  pr_state fresh = {0};
  int32_t error = read_game(&fresh, &reader);
  if (!error)
    error = read_position(&fresh, &reader, seed);
  if (!error)
    *state = fresh;
  return error;
}

static int32_t check_viewer(const pr_state *state, int32_t seat) {
  if (!is_game(state->game))
    return PR_EMPTY_STATE;
  return seat >= 0 && seat < state->seats ? 0 : PR_OUT_OF_RANGE;
}

int32_t pr_format_position(const pr_state *state, int32_t seat, char text[PR_MAX_POSITION_TEXT]) {
  const int32_t error = check_viewer(state, seat == PR_SEES_ALL ? 0 : seat);
  if (error)
    return error;
  Writer writer = {text};
  put_game(state, &writer);
  put_position(state, seat, &writer);
  return close_text(text, &writer);
}

int32_t pr_redraw(const pr_state *state, int32_t seat, uint64_t *seed, pr_state *guess) {
  const int32_t error = check_viewer(state, seat);
  if (error)
    return error;
  *guess = *state;
  if (game_of(guess)->rules == &MARTIAN_STRATEGO)
    stratego_redraw(guess, seat, seed);
  return 0;
}

uint64_t pr_hash(const pr_state *state) {
  typedef struct OVERLAY {
    uint64_t words[9][3];
  } Words;
  /* Three chains, so that the multiplications overlap. */
  uint64_t chains[3] = {1, 2, 3};
  for (int row = 0; row < 9; row++) {
    for (int chain = 0; chain < 3; chain++) {
      chains[chain] =
          (chains[chain] ^ ((const Words *)state)->words[row][chain]) * 0x9e3779b97f4a7c15U;
      chains[chain] ^= chains[chain] >> 29;
    }
  }
  return scramble(scramble(scramble(chains[0]) + chains[1]) + chains[2]);
}

static pr_action read_action(const pr_state *state, Reader reader) {
  const Rules *rules = game_of(state)->rules;
  if (take_word(&reader, "forfeit"))
    return PR_FORFEIT;
  if (rules == &PYRAMID_BALL && take_word(&reader, "foul"))
    return PR_FOUL;
  const pr_action action = rules->read_action(state, &reader);
  return reader.failed ? PR_MALFORMED_ACTION : action;
}

static void put_action(const pr_state *state, pr_action action, Writer *writer) {
  if (action == PR_FORFEIT || action == PR_FOUL)
    put_word(writer, action == PR_FOUL ? "foul" : "forfeit");
  else if (action >= 0)
    game_of(state)->rules->write_action(state, action, writer);
}

pr_action pr_parse_action(const pr_state *state, const char *text, int32_t length) {
  if (!is_game(state->game))
    return PR_EMPTY_STATE;
  if (length <= 0 || length >= PR_MAX_ACTION_TEXT)
    return PR_MALFORMED_ACTION;
  const pr_action action = read_action(state, reader_of(text, length));
  char spelling[PR_MAX_ACTION_TEXT];
  Writer writer = {spelling};
  put_action(state, action, &writer);
  return is_spelt(reader_of(text, length), spelling, &writer, false) ? action : PR_MALFORMED_ACTION;
}

int32_t pr_format_action(const pr_state *state, pr_action action, char text[PR_MAX_ACTION_TEXT]) {
  if (!is_game(state->game))
    return PR_EMPTY_STATE;
  Writer writer = {text};
  put_action(state, action, &writer);
  const int32_t length = close_text(text, &writer);
  if (length && read_action(state, reader_of(text, length)) == action)
    return length;
  text[0] = '\0';
  return PR_MALFORMED_ACTION;
}

INLINE int32_t check_actor(const pr_state *state, int32_t seat) {
  if (!state->to_act)
    return PR_GAME_OVER;
  return seat >= 0 && seat < PR_MAX_SEATS && has_bit(state->to_act, seat) ? 0 : PR_WRONG_SEAT;
}

INLINE int32_t list_by(const Rules *rules, const pr_state *state, int32_t seat,
                       pr_action *actions) {
  const int32_t error = check_actor(state, seat);
  return error ? error : rules->list(state, actions);
}

int32_t pr_legal_actions(const pr_state *state, int32_t seat, pr_action actions[PR_MAX_ACTIONS]){
    RETURN_FOR_GAME(state, list_by, state, seat, actions)}

int32_t pr_check(const pr_state *state, int32_t seat, pr_action action) {
  const int32_t error = is_game(state->game) ? check_actor(state, seat) : PR_EMPTY_STATE;
  if (error || action == PR_FORFEIT)
    return error;
  return action >= 0 && game_of(state)->rules->allows(state, seat, action) ? 0 : PR_ILLEGAL_ACTION;
}

pr_action pr_random_action(const pr_state *state, int32_t seat, uint64_t *seed) {
  const int32_t error = is_game(state->game) ? check_actor(state, seat) : PR_EMPTY_STATE;
  return error ? error : game_of(state)->rules->draw(state, seat, seed);
}

INLINE int32_t play_by(const Rules *rules, const pr_state *state, pr_action action,
                       pr_state *next) {
  if (!state->to_act || state->to_act == BOTH_SEATS)
    return state->to_act ? PR_NEEDS_TWO_ACTIONS : PR_GAME_OVER;
  if (action >= 0 && rules->allows(state, actor(read_head(state)), action)) {
    *next = *state;
    rules->play(next, action, 0);
    return 0;
  }
  if (action != PR_FORFEIT)
    return PR_ILLEGAL_ACTION;
  *next = *state;
  rules->forfeit(next, action, 0);
  return 0;
}

int32_t pr_play(const pr_state *state, pr_action action,
                pr_state *next){RETURN_FOR_GAME(state, play_by, state, action, next)}

int32_t pr_play_both(const pr_state *state, pr_action first, pr_action second, pr_state *next) {
  if (state->to_act && state->to_act != BOTH_SEATS)
    return PR_NEEDS_ONE_ACTION;
  for (int seat = 0; seat < 2; seat++) {
    const pr_action action = seat ? second : first;
    const bool is_late = action == PR_FOUL && read_head(state)->phase == PR_PROGRAM;
    const int32_t error = is_late ? 0 : pr_check(state, seat, action);
    if (error)
      return error;
  }
  const Rules *rules = game_of(state)->rules;
  *next = *state;
  (first >= PR_FORFEIT || second >= PR_FORFEIT ? rules->forfeit : rules->play)(next, first, second);
  return 0;
}

INLINE int32_t children_by(const Rules *rules, const pr_state *state, pr_action *actions,
                           pr_state *children) {
  if (!state->to_act || state->to_act == BOTH_SEATS)
    return state->to_act ? PR_NEEDS_TWO_ACTIONS : 0;
  const pr_state parent = *state; /* It may be one of the children. */
  const int count = rules->list(&parent, actions);
  for (int child = 0; child < count; child++) {
    children[child] = parent;
    rules->play(&children[child], actions[child], 0);
  }
  return count;
}

int32_t pr_children(const pr_state *state, pr_action actions[PR_MAX_CHILDREN],
                    pr_state children[PR_MAX_CHILDREN]){
    RETURN_FOR_GAME(state, children_by, state, actions, children)}

INLINE int32_t playouts_by(const Rules *rules, const pr_state *start, int32_t count, uint64_t *seed,
                           pr_outcome *outcome) {
  if (count < 1)
    return PR_OUT_OF_RANGE;
  int64_t quarters[PR_MAX_SEATS] = {0};
  int64_t scores[2] = {0};
  uint64_t actions = 0;
  uint64_t random = *seed; /* A local one can stay in a register. */
  for (int32_t playout = 0; playout < count; playout++) {
    pr_state state = *start;
    for (; state.to_act; actions++) {
      const bool together = state.to_act == BOTH_SEATS;
      const pr_action first = rules->draw(&state, together ? 0 : actor(head_of(&state)), &random);
      rules->play(&state, first, together ? rules->draw(&state, 1, &random) : 0);
      actions += together;
    }
    for (int seat = 0; seat < state.seats; seat++)
      quarters[seat] += quarter_points(head_of(&state), seat);
    scores[0] += state.scores[0];
    scores[1] += state.scores[1];
  }
  *seed = random;
  for (int seat = 0; seat < PR_MAX_SEATS; seat++)
    outcome->points[seat] = (double)quarters[seat] / 4 / count;
  for (int seat = 0; seat < 2; seat++)
    outcome->scores[seat] = (double)scores[seat] / count;
  outcome->actions = actions;
  return 0;
}

int32_t pr_playouts(const pr_state *state, int32_t count, uint64_t *seed, pr_outcome *outcome){
    RETURN_FOR_GAME(state, playouts_by, state, count, seed, outcome)}

INLINE int64_t perft_by(const Rules *rules, const pr_state *state, int32_t depth) {
  if (!depth || !state->to_act)
    return !depth;
  pr_action actions[PR_MAX_ACTIONS];
  const int count = rules->list(state, actions);
  const int replies = state->to_act == BOTH_SEATS ? count : 1;
  if (count < 0 || depth == 1)
    return count < 0 ? count : count * replies;
  int64_t total = 0;
  for (int first = 0; first < count; first++) {
    for (int second = 0; second < replies; second++) {
      pr_state child = *state;
      rules->play(&child, actions[first], actions[second]);
      const int64_t lines = pr_perft(&child, depth - 1);
      if (lines < 0)
        return lines;
      total += lines;
    }
  }
  return total;
}

int64_t pr_perft(const pr_state *state, int32_t depth) {
  if (depth < 0 || depth > PR_MAX_DEPTH)
    return PR_OUT_OF_RANGE;
  RETURN_FOR_GAME(state, perft_by, state, depth)
}

int32_t pr_pieces(const pr_state *state, pr_piece pieces[PR_MAX_PIECES]) {
  return is_game(state->game) ? game_of(state)->rules->pieces(state, pieces) : PR_EMPTY_STATE;
}

int32_t pr_format_square(const pr_state *state, int32_t column, int32_t row,
                         char text[PR_MAX_ACTION_TEXT]) {
  if (!is_game(state->game))
    return PR_EMPTY_STATE;
  const Game *game = game_of(state);
  Writer writer = {text};
  if (game->rules == &CAPTURE_THE_FLAG) {
    const int radius = state->seats + 2;
    if (column < -radius || column > radius || row < -radius || row > radius ||
        absolute(column + row) > radius)
      return PR_OUT_OF_RANGE;
    flag_put_space(state->seats, 12 * (row + 5) + column + 5, &writer);
  } else {
    if (column < 0 || column >= game->columns || row < 0 || row >= game->rows)
      return PR_OUT_OF_RANGE;
    put_square(&writer, 8 * row + column);
  }
  return close_text(text, &writer);
}

int32_t pr_get_facts(const pr_state *state, pr_facts *facts) {
  if (!is_game(state->game))
    return PR_EMPTY_STATE;
  const Head *head = read_head(state);
  *facts = (pr_facts){.turns = head->turns, .limit = head->limit, .phase = head->phase};
  game_of(state)->rules->facts(state, facts);
  return 0;
}
