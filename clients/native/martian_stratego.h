/* Martian Stratego, plain and scrambled. */
#ifndef PR_MARTIAN_STRATEGO_H
#define PR_MARTIAN_STRATEGO_H

#include "common.h"

/* Colours are 0 to 3 for R, Y, G and B. Each beats the next. */
enum { UNSEEN = 4, TAKEN = 5 };

typedef struct OVERLAY {
  uint8_t square;
  uint8_t colours[2]; /* The small's, which may be TAKEN, and the medium's. */
  uint8_t shown;      /* Whether an attack has shown its present fighting colour. */
} Nest;

typedef struct OVERLAY {
  Head head;
  uint64_t held[2]; /* The squares of each seat's nests. */
  Nest nests[2][4]; /* In the order in which they began. */
  uint8_t counts[2];
  uint8_t captured[2]; /* By captor: a bit for each colour's small, then for each one's medium. */
  uint8_t mover;       /* A retreat belongs to the attacker's turn, whoever makes it. */
  uint8_t retreating;  /* The square of the nest that must retreat, in a follow-up. */
  uint8_t unused[2];
} Stratego;

/* A move is 64 * origin + target, and an attack adds its kind to that. A setup adds 24 * the order
 * of the smalls + the order of the mediums. */
enum { STRATEGO_ATTACK = 1 << 12, STRATEGO_SETUP = 1 << 13 };

static const int STRATEGO_STEPS[4] = {-9, -7, 7, 9};
static const char STRATEGO_COLOURS[] = "RYGB?";

INLINE bool stratego_scrambled(const Stratego *game) {
  return game->head.game == PR_MARTIAN_STRATEGO_SCRAMBLED;
}

INLINE int stratego_mountain(const Stratego *game, int seat) {
  static const uint8_t MOUNTAINS[2][2] = {{29, 34}, {36, 27}};
  return MOUNTAINS[game->head.variant][seat];
}

INLINE uint64_t stratego_empty(const Stratego *game) {
  return ~(game->held[0] | game->held[1] | BIT(stratego_mountain(game, 0)) |
           BIT(stratego_mountain(game, 1)));
}

INLINE uint64_t stratego_step(uint64_t squares, int way) {
  const uint64_t inside = way & 1 ? 0x7f7f7f7f7f7f7f7fU : 0xfefefefefefefefeU;
  return shifted(squares & inside, STRATEGO_STEPS[way]);
}

INLINE uint64_t stratego_around(uint64_t squares) {
  return stratego_step(squares, 0) | stratego_step(squares, 1) | stratego_step(squares, 2) |
         stratego_step(squares, 3);
}

INLINE uint64_t stratego_hop(uint64_t squares, uint64_t over, int way) {
  return stratego_step(stratego_step(squares, way) & over, way);
}

INLINE uint64_t stratego_hurdles(const Stratego *game, int seat) {
  return game->held[seat] | BIT(stratego_mountain(game, seat));
}

/* Where a nest can go, by a step or by jumps. */
INLINE uint64_t stratego_reach(const Stratego *game, int seat, int origin) {
  const uint64_t empty = stratego_empty(game);
  const uint64_t over = stratego_hurdles(game, seat);
  uint64_t reached = 0;
  for (uint64_t fresh = BIT(origin); fresh; reached |= fresh) {
    fresh = stratego_hop(fresh, over, 0) | stratego_hop(fresh, over, 1) |
            stratego_hop(fresh, over, 2) | stratego_hop(fresh, over, 3);
    fresh &= empty & ~reached;
  }
  return reached | (stratego_around(BIT(origin)) & empty);
}

/* The rows that are nearer the seat's home than this square. */
INLINE uint64_t stratego_behind(int seat, int square) {
  return seat ? ~UINT64_C(0xff) << (square & 56) : BIT(square & 56) - 1;
}

INLINE uint64_t stratego_retreats(const Stratego *game, int seat, int origin) {
  return stratego_reach(game, seat, origin) & stratego_behind(seat, origin);
}

/* Adds a nest's actions that end on `wanted`: steps and attacks, then jumps as they are found. */
INLINE int stratego_add(const Stratego *game, int seat, int origin, uint64_t wanted,
                        pr_action *actions, int count) {
  uint64_t empty = stratego_empty(game);
  const uint64_t over = stratego_hurdles(game, seat);
  for (int way = 0; way < 4; way++) {
    const uint64_t target = stratego_step(BIT(origin), way) & wanted;
    const bool attacks = (target & game->held[1 - seat]) != 0;
    actions[count] = STRATEGO_ATTACK * attacks + 65 * origin + STRATEGO_STEPS[way];
    count += attacks | ((target & empty) != 0);
  }
  int reached[8] = {origin};
  for (int next = 0, found = stratego_around(BIT(origin)) & over ? 1 : 0; next < found; next++) {
    for (int way = 0; way < 4; way++) {
      const uint64_t target = stratego_hop(BIT(reached[next]), over, way) & empty;
      if (!target)
        continue;
      empty ^= target;
      reached[found++] = first_bit(target);
      actions[count] = 64 * origin + first_bit(target);
      count += (target & wanted) != 0;
    }
  }
  return count;
}

INLINE int stratego_setups(const Stratego *game) { return stratego_scrambled(game) ? 576 : 24; }

/* In the plain game both sizes have the same order. */
INLINE pr_action stratego_setup(const Stratego *game, int number) {
  return STRATEGO_SETUP + (stratego_scrambled(game) ? number : 25 * number);
}

INLINE int stratego_list(const pr_state *state, pr_action *actions) {
  const Stratego *game = (const Stratego *)state;
  const int seat = actor(&game->head);
  int count = 0;
  if (game->head.phase == PR_SETUP) {
    for (; count < stratego_setups(game); count++)
      actions[count] = stratego_setup(game, count);
    return count;
  }
  if (game->head.phase == PR_FOLLOW_UP) {
    const uint64_t wanted = stratego_behind(seat, game->retreating) & stratego_empty(game);
    return stratego_add(game, seat, game->retreating, wanted, actions, 0);
  }
  for (int nest = 0; nest < game->counts[seat]; nest++)
    count = stratego_add(game, seat, game->nests[seat][nest].square, ~UINT64_C(0), actions, count);
  return count;
}

INLINE bool stratego_allows(const pr_state *state, int seat, pr_action action) {
  const Stratego *game = (const Stratego *)state;
  if (game->head.phase == PR_SETUP) {
    const int number = action - STRATEGO_SETUP;
    return number >= 0 && number < 576 && (stratego_scrambled(game) || number % 25 == 0);
  }
  const int origin = action >> 6 & 63;
  if (game->head.phase == PR_FOLLOW_UP)
    return action >> 6 == game->retreating &&
           has_bit(stratego_retreats(game, seat, origin), action & 63);
  if (action >= STRATEGO_SETUP || !has_bit(game->held[seat], origin))
    return false;
  if (action >= STRATEGO_ATTACK)
    return has_bit(stratego_around(BIT(origin)) & game->held[1 - seat], action & 63);
  return has_bit(stratego_reach(game, seat, origin), action & 63);
}

INLINE pr_action stratego_draw(const pr_state *state, int seat, uint64_t *seed) {
  const Stratego *game = (const Stratego *)state;
  if (game->head.phase == PR_SETUP)
    return stratego_setup(game, random_below(seed, stratego_setups(game)));
  if (game->head.phase == PR_FOLLOW_UP) {
    const uint64_t targets = stratego_retreats(game, seat, game->retreating);
    return 64 * game->retreating + nth_bit(targets, random_below(seed, count_bits(targets)));
  }
  uint64_t targets[4];
  int before[5] = {0};
  for (int nest = 0; nest < 4; nest++) {
    const int origin = game->nests[seat][nest].square;
    const uint64_t attacks = stratego_around(BIT(origin)) & game->held[1 - seat];
    targets[nest] = nest < game->counts[seat] ? stratego_reach(game, seat, origin) | attacks : 0;
    before[nest + 1] = before[nest] + count_bits(targets[nest]);
  }
  const int choice = random_below(seed, before[4]);
  const int nest = (choice >= before[1]) + (choice >= before[2]) + (choice >= before[3]);
  const int target = nth_bit(targets[nest], choice - before[nest]);
  return STRATEGO_ATTACK * has_bit(game->held[1 - seat], target) +
         64 * game->nests[seat][nest].square + target;
}

/* A nest that has left the board is on square 0, but after all the others. */
INLINE int stratego_find(const Stratego *game, int seat, int square) {
  const Nest *nests = game->nests[seat];
  const int found = (nests[0].square == square) | (nests[1].square == square) << 1 |
                    (nests[2].square == square) << 2 | 8;
  return first_bit((uint64_t)found);
}

INLINE int stratego_fighter(const Nest *nest) { return nest->colours[nest->colours[0] == TAKEN]; }

INLINE bool stratego_beats(int colour, int other) { return ((colour + 1) & 3) == other; }

INLINE int stratego_pairs(int captured) { return count_bits((uint64_t)(captured & captured >> 4)); }

INLINE void stratego_end_turn(Stratego *game, bool quiet) {
  game->head.turns = (uint16_t)(quiet ? game->head.turns + 1 : 0);
  game->mover ^= 1;
  game->retreating = 0;
  if (game->head.turns == game->head.limit)
    finish(&game->head, 0);
  else
    ask(&game->head, game->mover, PR_MOVE);
}

INLINE void stratego_shift(Stratego *game, int seat, Nest *nest, int target) {
  game->held[seat] ^= BIT(nest->square) | BIT(target);
  nest->square = (uint8_t)target;
}

/* Asks for a retreat, and says whether there is one. */
static bool stratego_ask_retreat(Stratego *game, int seat, int square) {
  if (!stratego_retreats(game, seat, square))
    return false;
  game->retreating = (uint8_t)square;
  ask(&game->head, seat, PR_FOLLOW_UP);
  return true;
}

static void stratego_capture(Stratego *game, Nest *attacker, int place) {
  const int seat = game->mover;
  Nest *nests = game->nests[1 - seat];
  const int square = nests[place].square;
  const bool survives = nests[place].colours[0] != TAKEN;
  game->captured[seat] |= (uint8_t)(1 << (stratego_fighter(&nests[place]) + 4 * !survives));
  game->head.turns = 0;
  if (survives) {
    nests[place].colours[0] = TAKEN;
    nests[place].shown = !stratego_scrambled(game);
  } else {
    for (; place < 3; place++)
      nests[place] = nests[place + 1];
    nests[3] = (Nest){0};
    game->counts[1 - seat]--;
    game->held[1 - seat] ^= BIT(square);
    stratego_shift(game, seat, attacker, square);
  }
  if (stratego_pairs(game->captured[seat]) == 2)
    finish(&game->head, seat ? -1 : 1);
  else if (!survives || !stratego_ask_retreat(game, 1 - seat, square))
    stratego_end_turn(game, false);
}

static void stratego_attack(Stratego *game, int origin, int target) {
  const int seat = game->mover;
  const int place = stratego_find(game, 1 - seat, target);
  Nest *attacker = &game->nests[seat][stratego_find(game, seat, origin)];
  Nest *defender = &game->nests[1 - seat][place];
  attacker->shown = defender->shown = 1;
  if (stratego_beats(stratego_fighter(attacker), stratego_fighter(defender)))
    stratego_capture(game, attacker, place);
  else if (!stratego_beats(stratego_fighter(defender), stratego_fighter(attacker)) ||
           !stratego_ask_retreat(game, seat, origin))
    stratego_end_turn(game, true);
}

/* The colour in one place of an order. The 24 orders are numbered as a dictionary would. */
static int stratego_colour_in(int order, int place) {
  const int choices[4] = {order / 6, order / 2 % 3, order % 2, 0};
  uint64_t left = 15;
  for (int earlier = 0; earlier < place; earlier++)
    left ^= BIT(nth_bit(left, choices[earlier]));
  return nth_bit(left, choices[place]);
}

static void stratego_set_up(Stratego *game, int seat, int number) {
  for (int place = 0; place < 4; place++) {
    const int square = 57 * seat + 2 * place;
    game->nests[seat][place] = (Nest){(uint8_t)square,
                                      {(uint8_t)stratego_colour_in(number / 24, place),
                                       (uint8_t)stratego_colour_in(number % 24, place)},
                                      0};
    game->held[seat] |= BIT(square);
  }
  game->counts[seat] = 4;
}

INLINE void stratego_play(pr_state *state, pr_action first, pr_action second) {
  Stratego *game = (Stratego *)state;
  const int origin = first >> 6 & 63;
  if (first < STRATEGO_ATTACK) {
    const int seat = actor(&game->head);
    stratego_shift(game, seat, &game->nests[seat][stratego_find(game, seat, origin)], first & 63);
    /* The other seat moves in this turn only to retreat from a capture. */
    stratego_end_turn(game, seat == game->mover);
  } else if (first < STRATEGO_SETUP) {
    stratego_attack(game, origin, first & 63);
  } else {
    stratego_set_up(game, 0, first - STRATEGO_SETUP);
    stratego_set_up(game, 1, second - STRATEGO_SETUP);
    ask(&game->head, 0, PR_MOVE);
  }
}

/* Whether both seats know the colour of a nest's small (layer 0) or medium (layer 1). */
INLINE bool stratego_is_public(const Stratego *game, const Nest *nest, int layer) {
  return nest->shown && (!stratego_scrambled(game) || layer == (nest->colours[0] == TAKEN));
}

/* Gives each UNSEEN pyramid of a seat a colour, and says whether each then occurs exactly once.
 * An attack shows both colours that settle it, so every way to deal the unseen ones fits. */
static bool stratego_deal(Stratego *game, int seat, uint64_t *seed) {
  Nest *nests = game->nests[seat];
  for (int layer = 1; layer >= 0; layer--) {
    uint64_t left = 15U & ~(game->captured[1 - seat] >> 4 * layer);
    int pyramids = 0;
    for (int nest = 0; nest < game->counts[seat]; nest++)
      pyramids += nests[nest].colours[layer] != TAKEN;
    if (pyramids != count_bits(left))
      return false;
    for (int nest = 0; nest < game->counts[seat]; nest++) {
      uint8_t *colours = nests[nest].colours;
      if (!layer && !stratego_scrambled(game) && colours[0] != TAKEN)
        colours[0] = colours[1];
      left &= ~BIT(colours[layer]);
    }
    for (int nest = 0; nest < game->counts[seat]; nest++) {
      if (nests[nest].colours[layer] != UNSEEN)
        continue;
      const int colour = nth_bit(left, random_below(seed, count_bits(left)));
      nests[nest].colours[layer] = (uint8_t)colour;
      left ^= BIT(colour);
    }
    if (left)
      return false;
  }
  return true;
}

static void stratego_hide(Stratego *game, int seat) {
  for (Nest *nest = game->nests[seat]; nest < game->nests[seat] + game->counts[seat]; nest++)
    for (int layer = 0; layer < 2; layer++)
      if (nest->colours[layer] != TAKEN && !stratego_is_public(game, nest, layer))
        nest->colours[layer] = UNSEEN;
}

static void stratego_redraw(pr_state *state, int viewer, uint64_t *seed) {
  stratego_hide((Stratego *)state, 1 - viewer);
  stratego_deal((Stratego *)state, 1 - viewer, seed);
}

#endif
