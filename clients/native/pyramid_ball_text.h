/* Pyramid Ball's notation, its positions as text, and its board as pieces. */
#ifndef PR_PYRAMID_BALL_TEXT_H
#define PR_PYRAMID_BALL_TEXT_H

#include "pyramid_ball.h"

static const char BALL_COMMANDS[] = "nesw.???";
static const char *const BALL_SIDES[2] = {"attack", "defend"};
static const char *const BALL_SPECIALS[3] = {"dash", "quick", "blitz"};
static const char *const BALL_PHASES[PR_PICK + 1] = {
    [PR_OVER] = "over", [PR_FOLLOW_UP] = "place", [PR_TOSS] = "toss",
    [PR_SIDE] = "side", [PR_PROGRAM] = "program", [PR_PICK] = "pick"};

static void ball_start(pr_state *state) {
  if (head_of(state)->variant)
    ask_both(head_of(state), PR_TOSS);
  else
    ball_line_up((Ball *)state, 0);
}

/* The place in `words` of the one that comes next, or -1. */
static int ball_take_any(Reader *reader, const char *const *words, int count) {
  for (int place = 0; place < count; place++)
    if (words[place] && take_word(reader, words[place]))
      return place;
  return -1;
}

static pr_action ball_read_program(Reader *reader) {
  pr_action program = 0;
  int pass = 0;
  for (int row = 0; row < 3; row++) {
    if (row)
      expect(reader, '/');
    for (int unit = 25; unit; unit /= 5)
      program += unit * read_letter(reader, "nesw.") << 7 * row;
    if (take(reader, ':'))
      pass = 1 + 3 * row + read_letter(reader, "SML");
  }
  if (take(reader, '/'))
    program |= (1 + read_letter(reader, "nesw")) << BALL_DASH_SHIFT;
  return program | pass << BALL_PASS_SHIFT | BALL_BLITZ * take_word(reader, "+blitz");
}

static void ball_put_program(Writer *writer, pr_action program) {
  for (int row = 0; row < 3; row++) {
    if (row)
      put(writer, '/');
    const int code = ball_row(program, row);
    put(writer, BALL_COMMANDS[code / 25]);
    put(writer, BALL_COMMANDS[code / 5 % 5]);
    put(writer, BALL_COMMANDS[code % 5]);
    if ((ball_pass(program) + 2) / 3 == row + 1) {
      put(writer, ':');
      put(writer, "LSM"[ball_pass(program) % 3]);
    }
  }
  if (ball_dash(program)) {
    put(writer, '/');
    put(writer, BALL_COMMANDS[ball_dash(program) - 1]);
  }
  if (program & BALL_BLITZ)
    put_word(writer, "+blitz");
}

static pr_action ball_read_action(const pr_state *state, Reader *reader) {
  (void)state;
  if (reader->end - reader->at == 1)
    return BALL_TOSS + read_letter(reader, "SML");
  if (reader->end - reader->at == 2)
    return BALL_PLACE + read_square(reader, 7, 8);
  const int side = ball_take_any(reader, BALL_SIDES, 2);
  if (side >= 0)
    return BALL_SIDE + side;
  const int special = ball_take_any(reader, BALL_SPECIALS, 3);
  return special >= 0 ? BALL_PICK + special : ball_read_program(reader);
}

static void ball_write_action(const pr_state *state, pr_action action, Writer *writer) {
  (void)state;
  if (action < BALL_TOSS)
    ball_put_program(writer, action);
  else if (action < BALL_SIDE)
    put(writer, "SML?"[action & 3]);
  else if (action < BALL_PLACE)
    put_word(writer, BALL_SIDES[action & 1]);
  else if (action < BALL_PICK)
    put_square(writer, action);
  else
    put_word(writer, BALL_SPECIALS[(action - BALL_PICK) % 3]);
}

static int ball_pieces(const pr_state *state, pr_piece *pieces) {
  const Ball *game = (const Ball *)state;
  if (!game->lined_up)
    return 0;
  for (int pyramid = 0; pyramid < 6; pyramid++) {
    pieces[pyramid] = piece_on(game->squares[pyramid], PR_PYRAMID, pyramid / 3, pyramid % 3 + 1);
    pieces[pyramid].flags = (uint8_t)(PR_TOP + PR_RESTING * has_bit(game->stunned, pyramid) +
                                      PR_CARRIER * (pyramid == game->carrier));
  }
  const int ball = game->carrier == NOBODY ? game->loose : game->squares[game->carrier];
  if (ball == NOWHERE)
    return 6;
  pieces[6] = piece_on(ball, PR_BALL, game->attacker, 0);
  return 7;
}

static void ball_facts(const pr_state *state, pr_facts *facts) {
  const Ball *game = (const Ball *)state;
  for (int seat = 0; seat < 2 && game->lined_up; seat++) {
    facts->goal_row[seat] = (uint8_t)ball_goal_row(game, seat);
    facts->closed[seat] = game->closed == seat + 1;
    facts->specials[seat] = game->held[seat];
    facts->picked[seat] = game->picked[seat];
    facts->fouls[seat] = game->fouls[seat];
  }
}

static void ball_put_specials(Writer *writer, const uint8_t specials[2]) {
  put(writer, ' ');
  put_set(writer, specials[0], "dqb");
  put(writer, '/');
  put_set(writer, specials[1], "dqb");
}

static void ball_read_specials(Reader *reader, uint8_t specials[2]) {
  expect(reader, ' ');
  specials[0] = (uint8_t)read_set(reader, "dqb");
  expect(reader, '/');
  specials[1] = (uint8_t)read_set(reader, "dqb");
}

static void ball_put_pause(const Ball *game, Writer *writer) {
  for (int seat = 0; seat < 2; seat++) {
    put(writer, ' ');
    ball_put_program(writer, game->programs[seat]);
  }
  put(writer, ' ');
  put_number(writer, game->stage);
  put(writer, ' ');
  put(writer, "SMLsml"[game->scorer]);
  put(writer, ' ');
  put_set(writer, game->stunned, "SMLsml");
}

static void ball_read_pause(Ball *game, Reader *reader) {
  for (int seat = 0; seat < 2; seat++) {
    game->programs[seat] = ball_read_program(reader);
    expect(reader, ' ');
  }
  game->stage = (uint8_t)(1 + read_offset(reader, '1', BALL_STAGES));
  expect(reader, ' ');
  game->scorer = (uint8_t)read_letter(reader, "SMLsml");
  expect(reader, ' ');
  game->stunned = (uint8_t)read_set(reader, "SMLsml");
}

static void ball_write(const pr_state *state, int viewer, Writer *writer) {
  (void)viewer;
  const Ball *game = (const Ball *)state;
  put_word(writer, BALL_PHASES[game->head.phase]);
  if (game->head.phase == PR_TOSS) {
    put(writer, ' ');
    put_number(writer, game->ties);
  }
  if (!game->lined_up)
    return;
  for (int pyramid = 0; pyramid < 6; pyramid++) {
    put(writer, pyramid % 3 ? ',' : ' ');
    put_square(writer, game->squares[pyramid]);
  }
  put(writer, ' ');
  if (game->loose == NOWHERE)
    put(writer, "SMLsml-"[game->carrier]);
  else
    put_square(writer, game->loose);
  put(writer, ' ');
  put_number(writer, game->attacker);
  put(writer, ' ');
  put_pair(writer, game->head.scores);
  put(writer, ' ');
  put_number(writer, game->head.turns);
  put(writer, ' ');
  put_number(writer, game->south);
  put(writer, ' ');
  put(writer, "-01"[game->closed]);
  ball_put_specials(writer, game->held);
  ball_put_specials(writer, game->picked);
  put(writer, ' ');
  put_pair(writer, game->fouls);
  if (game->stage)
    ball_put_pause(game, writer);
}

static void ball_read_field(Ball *game, Reader *reader) {
  game->lined_up = 1;
  for (int pyramid = 0; pyramid < 6; pyramid++) {
    game->squares[pyramid] = (uint8_t)read_square(reader, 7, 8);
    expect(reader, pyramid % 3 == 2 ? ' ' : ',');
  }
  const int carrier = take_letter(reader, "SMLsml-");
  game->carrier = (uint8_t)(carrier < 0 ? NOBODY : carrier);
  game->loose = (uint8_t)(carrier < 0 ? read_square(reader, 7, 8) : NOWHERE);
  expect(reader, ' ');
  game->attacker = (uint8_t)read_digit(reader, 1);
  expect(reader, ' ');
  read_pair(reader, game->head.scores, ball_points_to_win(game));
  expect(reader, ' ');
  game->head.turns = (uint16_t)read_number(reader, game->head.limit);
  expect(reader, ' ');
  game->south = (uint8_t)read_digit(reader, 1);
  expect(reader, ' ');
  game->closed = (uint8_t)read_letter(reader, "-01");
  ball_read_specials(reader, game->held);
  ball_read_specials(reader, game->picked);
  expect(reader, ' ');
  read_pair(reader, game->fouls, BALL_MOST_FOULS);
  if (take(reader, ' '))
    ball_read_pause(game, reader);
}

static bool ball_team_fits(const Ball *game, int seat) {
  return game->head.scores[seat] < ball_points_to_win(game) &&
         game->fouls[seat] < BALL_MOST_FOULS && !(game->held[seat] & ~game->picked[seat]) &&
         count_bits(game->picked[seat]) <= game->head.scores[1 - seat];
}

static bool ball_read(pr_state *state, Reader *reader, uint64_t *seed) {
  (void)seed;
  Ball *game = (Ball *)state;
  Head *head = &game->head;
  const int phase = ball_take_any(reader, BALL_PHASES, PR_PICK + 1);
  reader->failed |= phase < 0;
  if (phase == PR_TOSS) {
    expect(reader, ' ');
    game->ties = (uint8_t)read_digit(reader, BALL_MOST_TIES - 1);
    return head->variant && expect_actors(head, BOTH_SEATS, PR_TOSS);
  }
  if (phase == PR_SIDE)
    return head->variant && expect_actors(head, 1 << actor(head), PR_SIDE);
  if (!take(reader, ' '))
    return phase == PR_OVER && !head->to_act;
  ball_read_field(game, reader);

  const bool waiting = game->carrier == NOBODY && game->loose == NOWHERE;
  if (count_bits(ball_squares_of(game->squares, 63)) < 6 || waiting != (game->stage != 0) ||
      (game->carrier != NOBODY && game->carrier / 3 != game->attacker))
    return false;
  if (!head->to_act)
    return phase == PR_OVER;
  if (!ball_team_fits(game, 0) || !ball_team_fits(game, 1))
    return false;
  const int picker = ball_picker(game);
  if (waiting)
    return phase == PR_FOLLOW_UP && expect_actors(head, 2 >> game->attacker, phase);
  if (picker >= 0)
    return phase == PR_PICK && expect_actors(head, 1 << picker, phase);
  return phase == PR_PROGRAM && expect_actors(head, BOTH_SEATS, phase);
}

static const Rules PYRAMID_BALL = {ball_start, ball_list,    ball_allows,      ball_draw,
                                   ball_play,  ball_forfeit, ball_read_action, ball_write_action,
                                   ball_read,  ball_write,   ball_pieces,      ball_facts};

#endif
