/* Martian Stratego's notation, its positions as text, and its board as pieces. */
#ifndef PR_MARTIAN_STRATEGO_TEXT_H
#define PR_MARTIAN_STRATEGO_TEXT_H

#include "martian_stratego.h"

static const char STRATEGO_CAPTURES[] = "rygbRYGB";

static void stratego_start(pr_state *state) { ask_both(head_of(state), PR_SETUP); }

static void stratego_forfeit(pr_state *state, pr_action first, pr_action second) {
  ((Stratego *)state)->retreating = 0;
  forfeit_of_two(state, first, second);
}

static int stratego_read_order(Reader *reader) {
  int order = 0;
  uint64_t left = 15;
  for (int place = 0; place < 4; place++) {
    const uint64_t colour = BIT(read_letter(reader, "RYGB"));
    order = order * (4 - place) + count_bits(left & (colour - 1));
    left &= ~colour;
  }
  return order;
}

static int stratego_read_square(Reader *reader) {
  const int square = read_square(reader, 8, 8);
  reader->failed |= (square ^ square >> 3) & 1; /* Play is on the dark squares. */
  return square;
}

static pr_action stratego_read_action(const pr_state *state, Reader *reader) {
  if (peek(reader) < 'a') {
    const int smalls = stratego_read_order(reader);
    const bool apart = stratego_scrambled((const Stratego *)state) && take(reader, '/');
    return STRATEGO_SETUP + 24 * smalls + (apart ? stratego_read_order(reader) : smalls);
  }
  const int origin = stratego_read_square(reader);
  const int attacks = read_letter(reader, "-x");
  return STRATEGO_ATTACK * attacks + 64 * origin + stratego_read_square(reader);
}

static void stratego_put_order(Writer *writer, int order) {
  for (int place = 0; place < 4; place++)
    put(writer, STRATEGO_COLOURS[stratego_colour_in(order % 24, place)]);
}

static void stratego_write_action(const pr_state *state, pr_action action, Writer *writer) {
  if (action < STRATEGO_SETUP) {
    put_square(writer, action >> 6);
    put(writer, action < STRATEGO_ATTACK ? '-' : 'x');
    put_square(writer, action);
    return;
  }
  stratego_put_order(writer, (action - STRATEGO_SETUP) / 24);
  if (stratego_scrambled((const Stratego *)state)) {
    put(writer, '/');
    stratego_put_order(writer, action - STRATEGO_SETUP);
  }
}

static int stratego_pieces(const pr_state *state, pr_piece *pieces) {
  const Stratego *game = (const Stratego *)state;
  int count = 0;
  for (int seat = 0; seat < 2; seat++) {
    pieces[count++] = piece_on(stratego_mountain(game, seat), PR_MOUNTAIN, seat, 0);
    for (int place = 0; place < game->counts[seat]; place++) {
      const Nest *nest = &game->nests[seat][place];
      const int fighter = nest->colours[0] == TAKEN;
      const bool retreats = game->head.phase == PR_FOLLOW_UP && nest->square == game->retreating;
      for (int layer = 1; layer >= fighter; layer--) {
        pr_piece piece = piece_on(nest->square, PR_PYRAMID, seat, SMALL + layer);
        piece.height = (uint8_t)(1 - layer);
        piece.colour = (uint8_t)(PR_RED + nest->colours[layer]);
        piece.flags = (uint8_t)(PR_TOP * (layer == fighter) + PR_PENDING * retreats +
                                PR_VISIBLE * stratego_is_public(game, nest, layer));
        pieces[count++] = piece;
      }
    }
  }
  return count;
}

static void stratego_facts(const pr_state *state, pr_facts *facts) {
  for (int seat = 0; seat < 2; seat++)
    for (int bit = 0; bit < 8; bit++)
      facts->captured[seat][bit & 3] += has_bit(((const Stratego *)state)->captured[seat], bit);
}

static void stratego_put_nests(const Stratego *game, int seat, Writer *writer) {
  for (int place = 0; place < game->counts[seat]; place++) {
    const Nest *nest = &game->nests[seat][place];
    if (place)
      put(writer, ',');
    put_square(writer, nest->square);
    for (int layer = nest->colours[0] == TAKEN; layer < 2; layer++)
      put(writer, STRATEGO_COLOURS[nest->colours[layer]]);
    if (nest->shown)
      put(writer, '!');
  }
  if (!game->counts[seat])
    put(writer, '-');
}

static void stratego_write(const pr_state *state, int viewer, Writer *writer) {
  Stratego game = *(const Stratego *)state;
  if (viewer != PR_SEES_ALL)
    stratego_hide(&game, 1 - viewer);
  for (int seat = 0; seat < 2; seat++) {
    stratego_put_nests(&game, seat, writer);
    put(writer, ' ');
  }
  put_set(writer, game.captured[0], STRATEGO_CAPTURES);
  put(writer, '/');
  put_set(writer, game.captured[1], STRATEGO_CAPTURES);
  put(writer, ' ');
  put_number(writer, game.head.turns);
  put(writer, ' ');
  put_number(writer, game.mover);
  put(writer, ' ');
  if (game.head.phase == PR_FOLLOW_UP)
    put_square(writer, game.retreating);
  else
    put(writer, '-');
}

/* False if a square is taken, if a shown colour is `?`, or if a plain nest has two colours. */
static bool stratego_read_nests(Stratego *game, int seat, Reader *reader) {
  bool possible = true;
  if (take(reader, '-'))
    return true;
  do {
    Nest *nest = &game->nests[seat][game->counts[seat]++];
    nest->square = (uint8_t)stratego_read_square(reader);
    const int fighter = read_letter(reader, STRATEGO_COLOURS);
    const int medium = take_letter(reader, STRATEGO_COLOURS);
    nest->colours[0] = (uint8_t)(medium < 0 ? TAKEN : fighter);
    nest->colours[1] = (uint8_t)(medium < 0 ? fighter : medium);
    nest->shown = take(reader, '!');
    possible &= has_bit(stratego_empty(game), nest->square) && !(nest->shown && fighter == UNSEEN);
    /* In the plain game, the loss of a small shows its medium. */
    possible &= stratego_scrambled(game) || (medium < 0 ? nest->shown : medium == fighter);
    game->held[seat] |= BIT(nest->square);
  } while (game->counts[seat] < 4 && take(reader, ','));
  return possible;
}

static bool stratego_read(pr_state *state, Reader *reader, uint64_t *seed) {
  Stratego *game = (Stratego *)state;
  Head *head = &game->head;
  bool possible = true;
  for (int seat = 0; seat < 2; seat++) {
    possible &= stratego_read_nests(game, seat, reader);
    expect(reader, ' ');
  }
  game->captured[0] = (uint8_t)read_set(reader, STRATEGO_CAPTURES);
  expect(reader, '/');
  game->captured[1] = (uint8_t)read_set(reader, STRATEGO_CAPTURES);
  expect(reader, ' ');
  head->turns = (uint16_t)read_number(reader, head->limit);
  expect(reader, ' ');
  game->mover = (uint8_t)read_digit(reader, 1);
  expect(reader, ' ');
  const bool retreats = !take(reader, '-');
  game->retreating = (uint8_t)(retreats ? stratego_read_square(reader) : 0);

  if (!(game->held[0] | game->held[1]))
    return !(game->captured[0] | game->captured[1] | head->turns | game->mover | retreats) &&
           (!head->to_act || expect_actors(head, BOTH_SEATS, PR_SETUP));
  if (!possible || !stratego_deal(game, 0, seed) || !stratego_deal(game, 1, seed))
    return false;
  if (!head->to_act)
    return !retreats;
  if (stratego_pairs(game->captured[0]) > 1 || stratego_pairs(game->captured[1]) > 1)
    return false;
  if (!retreats)
    return expect_actors(head, 1 << game->mover, PR_MOVE);
  const int seat = actor(head);
  return expect_actors(head, 1 << seat, PR_FOLLOW_UP) &&
         has_bit(game->held[seat], game->retreating) &&
         stratego_retreats(game, seat, game->retreating);
}

static const Rules MARTIAN_STRATEGO = {
    stratego_start, stratego_list,    stratego_allows,      stratego_draw,
    stratego_play,  stratego_forfeit, stratego_read_action, stratego_write_action,
    stratego_read,  stratego_write,   stratego_pieces,      stratego_facts};

#endif
