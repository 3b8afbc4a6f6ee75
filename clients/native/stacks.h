/* The text of Ambush's and Infiltrate's board: rows from 6 down to 1, with `/` between them. A
 * square is `.`, one letter, or a stack from the bottom up, as in `(Sl)`. Seat 0 has capitals. */
#ifndef PR_STACKS_H
#define PR_STACKS_H

#include "common.h"

enum { MOST_STACKED = 30 };

/* Lists the pyramids by square, as `pr_pieces` does. Returns how many there are. */
static int read_stacks(Reader *reader, pr_piece pieces[MOST_STACKED]) {
  int count = 0;
  for (int place = 0; place < 36; place++) {
    if (place && place % 6 == 0)
      expect(reader, '/');
    if (take(reader, '.'))
      continue;
    const bool tall = take(reader, '(');
    uint8_t height = 0;
    do {
      const int letter = read_letter(reader, "SMLsml");
      reader->failed |= count == MOST_STACKED;
      if (reader->failed)
        return 0;
      const int square = 8 * (5 - place / 6) + place % 6;
      pieces[count] = piece_on(square, PR_PYRAMID, letter / 3, letter % 3 + 1);
      pieces[count++].height = height++;
    } while (tall && !take(reader, ')'));
  }
  return count;
}

INLINE int square_under(pr_piece piece) { return 8 * piece.row + piece.column; }

static void put_stacks(Writer *writer, const pr_piece *pieces, int count) {
  for (int place = 0; place < 36; place++) {
    if (place && place % 6 == 0)
      put(writer, '/');
    bool empty = true;
    for (const pr_piece *piece = pieces; piece < pieces + count; piece++) {
      if (square_under(*piece) != 8 * (5 - place / 6) + place % 6)
        continue;
      if (empty && !(piece->flags & PR_TOP))
        put(writer, '(');
      put(writer, "SMLsml"[3 * piece->seat + piece->size - 1]);
      if (!empty && piece->flags & PR_TOP)
        put(writer, ')');
      empty = false;
    }
    if (empty)
      put(writer, '.');
  }
}

/* How many of each size the two seats have in hand: `410/500`. */
static void read_hands(Reader *reader, uint8_t hands[2][3], int most) {
  for (int place = 0; place < 6; place++) {
    if (place == 3)
      expect(reader, '/');
    hands[place / 3][place % 3] = (uint8_t)read_digit(reader, most);
  }
}

static void put_hands(Writer *writer, const uint8_t hands[2][3]) {
  for (int place = 0; place < 6; place++) {
    if (place == 3)
      put(writer, '/');
    put_number(writer, hands[place / 3][place % 3]);
  }
}

static void copy_hands(const uint8_t hands[2][3], pr_facts *facts) {
  for (int place = 0; place < 6; place++)
    facts->in_hand[place / 3][place % 3] = hands[place / 3][place % 3];
}

#endif
