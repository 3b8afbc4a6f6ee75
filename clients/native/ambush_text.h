/* Ambush's notation, its positions as text, and its board as pieces. */
#ifndef PR_AMBUSH_TEXT_H
#define PR_AMBUSH_TEXT_H

#include "ambush.h"

static void ambush_start(pr_state *state) {
  Ambush *game = (Ambush *)state;
  game->tops[0][0] = game->tops[1][0] = 5;
  ask(&game->head, 0, PR_MOVE);
}

static int ambush_read_coaster(Reader *reader) {
  const int north = read_letter(reader, "sn");
  return 2 * north + read_letter(reader, "we");
}

static pr_action ambush_read_action(const pr_state *state, Reader *reader) {
  (void)state;
  if (take(reader, 'x'))
    return AMBUSH_CHOOSE + read_square(reader, 6, 6);
  const int size = (read_letter(reader, "SML") + 1) << 6;
  if (take(reader, '@'))
    return AMBUSH_PLACE + size + read_square(reader, 6, 6);
  expect(reader, ':');
  const int coaster = ambush_read_coaster(reader);
  const int quarters = read_number(reader, 270) / 90;
  reader->failed |= !quarters;
  return AMBUSH_TURN + size + 4 * coaster + quarters;
}

static void ambush_write_action(const pr_state *state, pr_action action, Writer *writer) {
  (void)state;
  put(writer, "xSML"[action >> 6 & 3]);
  if (action & AMBUSH_TURN) {
    put(writer, ':');
    put_word(writer, AMBUSH_COASTERS[action >> 2 & 3]);
    put_number(writer, 90 * (action & 3));
    return;
  }
  if (action < AMBUSH_TURN)
    put(writer, '@');
  put_square(writer, action);
}

static int ambush_pieces(const pr_state *state, pr_piece *pieces) {
  const Ambush *game = (const Ambush *)state;
  const uint64_t threatened = ambush_threatened(game);
  int count = 0;
  EACH_BIT (squares, game->held[0] | game->held[1]) {
    const int square = first_bit(squares);
    const uint32_t sizes = game->stacks[cell_of(square)] >> 5;
    int height = 0;
    for (uint32_t rest = sizes; rest; rest = (rest - 1) / 3)
      height++;
    int largest = 0;
    uint32_t rest = sizes;
    for (int under = height - 1; under >= 0; under--, rest = (rest - 1) / 3) {
      const int size = ambush_top(rest);
      pr_piece piece = piece_on(square, PR_PYRAMID, has_bit(game->held[1], square), size);
      piece.height = (uint8_t)under;
      piece.flags = (uint8_t)(PR_TOP * !largest + PR_VISIBLE * (size >= largest) +
                              PR_PENDING * has_bit(threatened, square));
      pieces[count + under] = piece;
      largest = size > largest ? size : largest;
    }
    count += height;
  }
  return count;
}

static void ambush_facts(const pr_state *state, pr_facts *facts) {
  const Ambush *game = (const Ambush *)state;
  copy_hands(game->tops, facts);
  facts->locked = game->locked;
}

static void ambush_write(const pr_state *state, int seat, Writer *writer) {
  (void)seat;
  const Ambush *game = (const Ambush *)state;
  pr_piece pieces[MOST_STACKED];
  put_stacks(writer, pieces, ambush_pieces(state, pieces));
  put(writer, ' ');
  put_hands(writer, game->tops);
  put(writer, ' ');
  put_pair(writer, game->head.scores);
  put(writer, ' ');
  put_number(writer, game->head.turns);
  put(writer, ' ');
  put_word(writer, game->locked ? AMBUSH_COASTERS[game->locked - 1] : "-");
  char before = ' ';
  EACH_BIT (rest, ambush_threatened(game)) {
    for (int way = 0; way < 4; way++) {
      if (!has_bit(game->threats[way], first_bit(rest)))
        continue;
      put(writer, before);
      put_square(writer, first_bit(rest) - AMBUSH_STEPS[way]);
      put_square(writer, first_bit(rest) + AMBUSH_STEPS[way]);
      before = ',';
    }
  }
  if (before == ' ')
    put_word(writer, " -");
}

static void ambush_read_threats(Ambush *game, Reader *reader) {
  if (take(reader, '-'))
    return;
  do {
    const int end = read_square(reader, 6, 6);
    const int other_end = read_square(reader, 6, 6);
    for (int way = 0; way < 4; way++)
      if (other_end - end == 2 * AMBUSH_STEPS[way])
        game->threats[way] |= BIT(end + AMBUSH_STEPS[way]);
  } while (take(reader, ','));
}

/* Whether a seat's trees fit the turns that it has had, and its pyramids are among its fifteen. */
static bool ambush_adds_up(const Ambush *game, int seat, const pr_piece *pieces, int count) {
  const uint8_t *tops = game->tops[seat];
  const int paid = (game->head.turns + (ambush_threatened(game) != 0) + 1 - seat) / 2;
  int placed = 0;
  int pips = game->head.scores[1 - seat] + 6 * tops[0] + 5 * tops[1] + 3 * tops[2];
  for (int piece = 0; piece < count; piece++) {
    placed += pieces[piece].seat == seat;
    pips += pieces[piece].seat == seat ? pieces[piece].size : 0;
  }
  return tops[0] + tops[1] + tops[2] <= 5 && 3 * tops[0] + 2 * tops[1] + tops[2] + paid == 15 &&
         placed <= paid && pips <= 30;
}

static bool ambush_threats_hold(Ambush *game) {
  if (!game->locked)
    return false;
  for (int way = 0; way < 4; way++) {
    const uint64_t crossing = ambush_crossing(game->locked - 1, AMBUSH_STEPS[way]);
    if (game->threats[way] & ~ambush_sandwiches(game, AMBUSH_STEPS[way], crossing))
      return false;
  }
  return ambush_sift(game);
}

static bool ambush_read(pr_state *state, Reader *reader, uint64_t *seed) {
  (void)seed;
  Ambush *game = (Ambush *)state;
  pr_piece pieces[MOST_STACKED];
  const int count = read_stacks(reader, pieces);
  expect(reader, ' ');
  read_hands(reader, game->tops, 5);
  expect(reader, ' ');
  read_pair(reader, game->head.scores, 30);
  expect(reader, ' ');
  game->head.turns = (uint16_t)read_number(reader, game->head.limit);
  expect(reader, ' ');
  game->locked = (uint8_t)(take(reader, '-') ? 0 : 1 + ambush_read_coaster(reader));
  expect(reader, ' ');
  ambush_read_threats(game, reader);

  if (!ambush_adds_up(game, 0, pieces, count) || !ambush_adds_up(game, 1, pieces, count))
    return false;
  for (int piece = 0; piece < count; piece++) {
    const int square = square_under(pieces[piece]);
    if (has_bit(game->held[1 - pieces[piece].seat], square))
      return false;
    ambush_put(game, pieces[piece].seat, pieces[piece].size, square);
  }
  const bool choosing = ambush_threatened(game) != 0;
  if (choosing && !ambush_threats_hold(game))
    return false;
  return !game->head.to_act ||
         expect_actors(&game->head, 1 << (game->head.turns & 1), choosing ? PR_FOLLOW_UP : PR_MOVE);
}

static const Rules AMBUSH = {ambush_start, ambush_list,    ambush_allows,      ambush_draw,
                             ambush_play,  forfeit_of_two, ambush_read_action, ambush_write_action,
                             ambush_read,  ambush_write,   ambush_pieces,      ambush_facts};

#endif
