/* Capture the Flag's board, and where each size can reach on it.
 *
 * A space is 12 * (r + 5) + q + 5. The spare column keeps a step from wrapping. The board for two
 * seats is the one for three, with its outer ring removed. */
#ifndef PR_HEXAGON_H
#define PR_HEXAGON_H

#include "common.h"

typedef struct OVERLAY {
  uint64_t low, high;
} Spaces;

INLINE Spaces either(Spaces a, Spaces b) { return (Spaces){a.low | b.low, a.high | b.high}; }
INLINE Spaces both(Spaces a, Spaces b) { return (Spaces){a.low & b.low, a.high & b.high}; }
INLINE Spaces except(Spaces a, Spaces b) { return (Spaces){a.low & ~b.low, a.high & ~b.high}; }
INLINE bool any(Spaces set) { return (set.low | set.high) != 0; }
INLINE int count_spaces(Spaces set) { return count_bits(set.low) + count_bits(set.high); }

INLINE Spaces only(int space) {
  return (Spaces){(uint64_t)(space < 64) << (space & 63), (uint64_t)(space >= 64) << (space & 63)};
}

INLINE bool has_space(Spaces set, int space) {
  return has_bit(space < 64 ? set.low : set.high, space & 63);
}

INLINE int first_space(Spaces set) {
  return (set.low ? 0 : 64) + first_bit(set.low ? set.low : set.high);
}

INLINE Spaces after_first(Spaces set) {
  return (Spaces){set.low & (set.low - 1), set.high & (set.high - !set.low)};
}

INLINE int nth_space(Spaces set, int n) {
  const int low = count_bits(set.low);
  return (n < low ? 0 : 64) + nth_bit(n < low ? set.low : set.high, n < low ? n : n - low);
}

#define EACH_SPACE(rest, set) for (Spaces rest = (set); any(rest); (rest) = after_first(rest))

INLINE int space_q(int space) { return space % 12 - 5; }
INLINE int space_r(int space) { return space / 12 - 5; }

INLINE int hex_distance(int space, int other) {
  const int q = space_q(space) - space_q(other);
  const int r = space_r(space) - space_r(other);
  return (absolute(q) + absolute(r) + absolute(q + r)) / 2;
}

#define HEX_LOW 0xf7fe7fc7f87f07e0U
#define HEX_HIGH 0x3f07f0ff1ff3ff7fU

static const Spaces LARGE_HEXAGON = {HEX_LOW, HEX_HIGH};
static const Spaces SMALL_HEXAGON = {0xe3fc3f83f03e0000U, 0x0003e07e0fe1fe3fU};

/* All that neighbours one of `set`. */
INLINE Spaces spread(Spaces set) {
  const Spaces east = {set.low << 1, set.high << 1 | set.low >> 63};
  const Spaces west = {set.low >> 1 | set.high << 63, set.high >> 1};
  const Spaces down = either(set, west);
  const Spaces up = either(set, east);
  const Spaces rows = {down.low << 12 | up.low >> 12 | up.high << 52,
                       down.high << 12 | down.low >> 52 | up.high >> 12};
  return both(either(either(east, west), rows), LARGE_HEXAGON);
}

/* The compiler works out these tables. HEX_AT is one word's bit for a place, if it is on the grid.
 */
#define HEX_AT(word, x, y)                                                                         \
  ((uint64_t)((unsigned)(x) < 11 && (unsigned)(y) < 11 && (12 * (y) + (x)) / 64 == (word))         \
   << (12U * (unsigned)(y) + (unsigned)(x)) % 64)
#define HEX_STAR(word, x, y, n)                                                                    \
  (HEX_AT(word, (x) + (n), y) | HEX_AT(word, (x) - (n), y) | HEX_AT(word, x, (y) + (n)) |          \
   HEX_AT(word, x, (y) - (n)) | HEX_AT(word, (x) - (n), (y) + (n)) |                               \
   HEX_AT(word, (x) + (n), (y) - (n)))
#define HEX_SET(x, y, n) {HEX_STAR(0, x, y, n) & HEX_LOW, HEX_STAR(1, x, y, n) & HEX_HIGH}
#define HEX_ROW(y, n)                                                                              \
  HEX_SET(0, y, n), HEX_SET(1, y, n), HEX_SET(2, y, n), HEX_SET(3, y, n), HEX_SET(4, y, n),        \
      HEX_SET(5, y, n), HEX_SET(6, y, n), HEX_SET(7, y, n), HEX_SET(8, y, n), HEX_SET(9, y, n),    \
      HEX_SET(10, y, n), {0, 0}
#define HEX_TABLE(n)                                                                               \
  {HEX_ROW(0, n), HEX_ROW(1, n), HEX_ROW(2, n), HEX_ROW(3, n), HEX_ROW(4, n), HEX_ROW(5, n),       \
   HEX_ROW(6, n), HEX_ROW(7, n), HEX_ROW(8, n), HEX_ROW(9, n), HEX_ROW(10, n)}

/* By space, those that lie one step away, and two steps away in a straight line. */
static const Spaces NEIGHBOURS[132] = HEX_TABLE(1);
static const Spaces HOPS[132] = HEX_TABLE(2);

/* What a medium reaches: two spaces along a line, or more over nothing but removed ones. */
INLINE Spaces medium_reach(int space, Spaces removed) {
  Spaces reach = either(NEIGHBOURS[space], HOPS[space]);
  EACH_SPACE (rest, both(NEIGHBOURS[space], removed)) {
    const int step = first_space(rest) - space;
    int end = space + step;
    while ((unsigned)end < 128 && has_space(removed, end))
      end += step;
    if ((unsigned)end < 128)
      reach = either(reach, only(end));
  }
  return both(reach, LARGE_HEXAGON);
}

/* What a large reaches: up to three steps, all but the last onto `empty` spaces. */
INLINE Spaces large_reach(int space, Spaces empty) {
  const Spaces two_steps = either(NEIGHBOURS[space], spread(both(NEIGHBOURS[space], empty)));
  return either(two_steps, spread(both(two_steps, empty)));
}

#endif
