/* The eight game ids, their options, and a whole position as text. */
#ifndef PR_GAMES_H
#define PR_GAMES_H

#include "ambush_text.h"
#include "capture_the_flag.h"
#include "infiltrate.h"
#include "martian_stratego_text.h"
#include "pyramid_ball_text.h"

_Static_assert(sizeof(pr_state) == 216 && sizeof(pr_piece) == 8 && sizeof(pr_facts) == 40,
               "bindings depend on these sizes");
_Static_assert(sizeof(Ambush) <= sizeof(pr_state) && sizeof(Infiltrate) <= sizeof(pr_state) &&
                   sizeof(Flag) <= sizeof(pr_state) && sizeof(Stratego) <= sizeof(pr_state) &&
                   sizeof(Ball) <= sizeof(pr_state),
               "each game fits in a state");

enum { MOST_LIMIT = 10000 };

typedef struct {
  const char *id;
  const Rules *rules;
  uint8_t seats, columns, rows;
  uint16_t limit;
  const char *limit_option; /* The option that changes the limit, if there is one. */
  const char *variants[2];  /* The game's other option, with its default value and its other. */
} Game;

#define STRATEGO_OPTIONS 100, "quiet_limit=", {"mountains=flanks", "mountains=centre"}
#define BALL_OPTIONS(turns) turns, "turn_limit=", {"toss=false", "toss=true"}

/* By `pr_game` - 1. */
static const Game GAMES[8] = {
    {"ambush", &AMBUSH, 2, 6, 6, 30, NULL, {NULL, NULL}},
    {"infiltrate", &INFILTRATE, 2, 6, 6, 200, "turn_limit=", {NULL, NULL}},
    {"capture-the-flag", &CAPTURE_THE_FLAG, 2, 0, 0, 100, "quiet_limit=", {NULL, NULL}},
    {"capture-the-flag-3p", &CAPTURE_THE_FLAG, 3, 0, 0, 100, "quiet_limit=", {NULL, NULL}},
    {"martian-stratego", &MARTIAN_STRATEGO, 2, 8, 8, STRATEGO_OPTIONS},
    {"martian-stratego-scrambled", &MARTIAN_STRATEGO, 2, 8, 8, STRATEGO_OPTIONS},
    {"pyramid-ball", &PYRAMID_BALL, 2, 7, 8, BALL_OPTIONS(50)},
    {"pyramid-ball-advanced", &PYRAMID_BALL, 2, 7, 8, BALL_OPTIONS(200)},
};

INLINE bool is_game(int game) { return game >= PR_AMBUSH && game <= PR_PYRAMID_BALL_ADVANCED; }
INLINE const Game *game_of(const pr_state *state) { return &GAMES[state->game - 1]; }

static bool at_word_end(const Reader *reader) {
  return reader->at == reader->end || peek(reader) == ',' || peek(reader) == ' ';
}

static bool read_option(const Game *game, Head *head, Reader *reader) {
  if (game->limit_option && take_word(reader, game->limit_option)) {
    head->limit = (uint16_t)read_number(reader, MOST_LIMIT);
    return head->limit > 0;
  }
  for (uint8_t variant = 0; variant < 2 && game->variants[variant]; variant++) {
    head->variant = variant;
    if (take_word(reader, game->variants[variant]))
      return true;
  }
  return false;
}

/* Reads an id and its options into a state that is all zeros. */
static inline int32_t read_game(pr_state *state, Reader *reader) {
  for (uint8_t number = PR_AMBUSH; is_game(number); number++) {
    const Game *game = &GAMES[number - 1];
    Reader after = *reader;
    if (!take_word(&after, game->id) || !at_word_end(&after))
      continue;
    *reader = after;
    state->game = number;
    state->seats = game->seats;
    head_of(state)->limit = game->limit;
    while (take(reader, ','))
      if (!read_option(game, head_of(state), reader) || !at_word_end(reader))
        return PR_BAD_OPTION;
    return 0;
  }
  return PR_UNKNOWN_GAME;
}

/* The id, and the options that differ from their defaults. */
static inline void put_game(const pr_state *state, Writer *writer) {
  const Game *game = game_of(state);
  const Head *head = read_head(state);
  put_word(writer, game->id);
  if (head->variant) {
    put(writer, ',');
    put_word(writer, game->variants[1]);
  }
  if (head->limit != game->limit) {
    put(writer, ',');
    put_word(writer, game->limit_option);
    put_number(writer, head->limit);
  }
}

/* The seats to act, or `=` and the ranks. False if no match can have them. */
static bool read_standing(pr_state *state, Reader *reader) {
  if (!take(reader, '=')) {
    state->to_act = (uint8_t)read_set(reader, "012");
    return state->to_act && state->to_act != 5 && state->to_act < (state->seats == 2 ? 4 : 6);
  }
  for (int seat = 0; seat < state->seats; seat++)
    state->ranks[seat] = (uint8_t)read_digit(reader, PR_MAX_SEATS);
  bool possible = true;
  for (int seat = 0; seat < state->seats; seat++) {
    int better = 0;
    for (int other = 0; other < state->seats; other++)
      better += state->ranks[other] < state->ranks[seat];
    possible &= state->ranks[seat] == 1 + better;
  }
  return possible;
}

/* All that follows the id and the options. */
static void put_position(const pr_state *state, int seat, Writer *writer) {
  put(writer, ' ');
  if (state->to_act) {
    put_set(writer, state->to_act, "012");
  } else {
    put(writer, '=');
    for (int ranked = 0; ranked < state->seats; ranked++)
      put_number(writer, state->ranks[ranked]);
  }
  put(writer, ' ');
  game_of(state)->rules->write(state, seat, writer);
}

/* Whether `given` is the text that was written from `text` on. A `?` stands for any colour. */
static bool is_spelt(Reader given, const char *text, const Writer *writer, bool may_hide) {
  for (; text < writer->at; text++) {
    const bool is_colour = *text == 'R' || *text == 'Y' || *text == 'G' || *text == 'B';
    if (!take(&given, *text) && !(may_hide && is_colour && take(&given, '?')))
      return false;
  }
  return given.at == given.end;
}

static inline int32_t read_position(pr_state *state, Reader *reader, uint64_t *seed) {
  const Reader given = *reader;
  expect(reader, ' ');
  const bool stands = read_standing(state, reader);
  expect(reader, ' ');
  const bool possible = stands && game_of(state)->rules->read(state, reader, seed);
  if (reader->failed)
    return PR_MALFORMED_POSITION;
  if (!possible)
    return PR_IMPOSSIBLE_POSITION;
  char text[PR_MAX_POSITION_TEXT];
  Writer writer = {text};
  put_position(state, PR_SEES_ALL, &writer);
  return is_spelt(given, text, &writer, true) ? 0 : PR_MALFORMED_POSITION;
}

#endif
