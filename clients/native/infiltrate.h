/* Infiltrate. */
#ifndef PR_INFILTRATE_H
#define PR_INFILTRATE_H

#include "stacks.h"

typedef struct OVERLAY {
  Head head;
  /* These follow from `stacks`: where the top is each seat's, a small or a medium; and where it
   * stands on another. */
  uint64_t held[2], smalls, mediums, tall;
  uint32_t stacks[36]; /* By cell, three bits for each pyramid, the top last: 4 * seat + pips. */
  uint8_t reserves[2][3];
  uint8_t moved; /* The square of the pyramid that made this turn's first move, or NOWHERE. */
  uint8_t unused;
} Infiltrate;

/* A move is 8 * origin + direction. A deployment adds 64 * pips + square to its kind, and an army
 * adds 25 * smalls + 5 * mediums + larges. */
enum { INFILTRATE_PASS = 512, INFILTRATE_DEPLOY = 768, INFILTRATE_ARMY = 1024 };

static const int INFILTRATE_STEPS[8] = {-9, -8, -7, -1, 1, 7, 8, 9};

INLINE uint64_t infiltrate_home(int seat) { return UINT64_C(0x3f) << 40 * seat; }

INLINE void infiltrate_set(Infiltrate *game, int square, uint32_t stack) {
  const uint64_t keep = ~BIT(square);
  game->stacks[cell_of(square)] = stack;
  game->held[0] = (game->held[0] & keep) | (uint64_t)((stack & 7) - 1 < 3) << square;
  game->held[1] = (game->held[1] & keep) | (uint64_t)(stack >> 2 & 1) << square;
  game->smalls = (game->smalls & keep) | (uint64_t)((stack & 3) == SMALL) << square;
  game->mediums = (game->mediums & keep) | (uint64_t)((stack & 3) == MEDIUM) << square;
  game->tall = (game->tall & keep) | (uint64_t)(stack > 7) << square;
}

INLINE void infiltrate_put(Infiltrate *game, int square, uint32_t pyramid) {
  infiltrate_set(game, square, game->stacks[cell_of(square)] << 3 | pyramid);
}

/* The squares from which `seat` can move by `east` + `north`, where `north` counts in eights. */
INLINE uint64_t infiltrate_origins(const Infiltrate *game, int seat, int east, int north) {
  const int back = -east - north;
  const uint64_t occupied = game->held[0] | game->held[1];
  const uint64_t open =
      east && north ? ~(shifted(occupied, -east) & shifted(occupied, -north)) : ~UINT64_C(0);
  const uint64_t free_step = shifted(BOARD_6X6 & ~occupied, back) & open;
  const uint64_t push = shifted(occupied & ~game->tall & free_step, back) & open;
  const uint64_t climb = shifted(game->held[1 - seat] & ~game->mediums, back) & open;
  return game->held[seat] & ~BIT(game->moved) &
         ((game->smalls & push) | (~game->smalls & (free_step | (climb & ~game->mediums))));
}

/* By direction, the squares from which `seat` can move. Returns them all together. */
INLINE uint64_t infiltrate_moves(const Infiltrate *game, int seat, uint64_t origins[8]) {
  origins[0] = infiltrate_origins(game, seat, -1, -8);
  origins[1] = infiltrate_origins(game, seat, 0, -8);
  origins[2] = infiltrate_origins(game, seat, 1, -8);
  origins[3] = infiltrate_origins(game, seat, -1, 0);
  origins[4] = infiltrate_origins(game, seat, 1, 0);
  origins[5] = infiltrate_origins(game, seat, -1, 8);
  origins[6] = infiltrate_origins(game, seat, 0, 8);
  origins[7] = infiltrate_origins(game, seat, 1, 8);
  return origins[0] | origins[1] | origins[2] | origins[3] | origins[4] | origins[5] | origins[6] |
         origins[7];
}

INLINE uint64_t infiltrate_open_home(const Infiltrate *game, int seat) {
  const uint64_t empty = infiltrate_home(seat) & ~game->held[seat];
  return empty ? empty : infiltrate_home(seat) & ~game->tall;
}

INLINE bool infiltrate_is_army(int army) {
  return army > 0 && army < 125 && army / 25 + 2 * (army / 5 % 5) + 3 * (army % 5) <= 15;
}

INLINE bool infiltrate_has_reserves(const Infiltrate *game, int seat) {
  return game->reserves[seat][0] | game->reserves[seat][1] | game->reserves[seat][2];
}

static int infiltrate_list_setup(const Infiltrate *game, pr_action *actions) {
  int count = 0;
  if (game->head.phase == PR_SETUP) {
    for (int army = 0; army < 125; army++)
      if (infiltrate_is_army(army))
        actions[count++] = INFILTRATE_ARMY + army;
    return count;
  }
  const int seat = actor(&game->head);
  for (int size = SMALL; size <= LARGE; size++) {
    EACH_BIT (rest, game->reserves[seat][size - 1] ? infiltrate_open_home(game, seat) : 0) {
      actions[count++] = INFILTRATE_DEPLOY + 64 * size + first_bit(rest);
    }
  }
  return count;
}

INLINE int infiltrate_list(const pr_state *state, pr_action *actions) {
  const Infiltrate *game = (const Infiltrate *)state;
  if (game->head.phase != PR_MOVE)
    return infiltrate_list_setup(game, actions);
  uint64_t origins[8];
  int count = 0;
  EACH_BIT (rest, infiltrate_moves(game, actor(&game->head), origins)) {
    const int origin = first_bit(rest);
    for (int way = 0; way < 8; way++) {
      actions[count] = 8 * origin + way;
      count += has_bit(origins[way], origin);
    }
  }
  if (!count)
    actions[count++] = INFILTRATE_PASS;
  return count;
}

INLINE bool infiltrate_allows(const pr_state *state, int seat, pr_action action) {
  static const int8_t EAST[8] = {-1, 0, 1, -1, 1, -1, 0, 1};
  const Infiltrate *game = (const Infiltrate *)state;
  if (game->head.phase == PR_SETUP)
    return infiltrate_is_army(action - INFILTRATE_ARMY);
  if (game->head.phase == PR_DEPLOY) {
    const int size = action >> 6 & 3;
    return (action & ~255) == INFILTRATE_DEPLOY && size && game->reserves[seat][size - 1] &&
           has_bit(infiltrate_open_home(game, seat), action & 63);
  }
  if (action >= INFILTRATE_PASS) {
    uint64_t origins[8];
    return action == INFILTRATE_PASS && !infiltrate_moves(game, seat, origins);
  }
  const int east = (int)EAST[action & 7];
  const int north = INFILTRATE_STEPS[action & 7] - east;
  return has_bit(infiltrate_origins(game, seat, east, north), action >> 3);
}

INLINE pr_action infiltrate_draw(const pr_state *state, int seat, uint64_t *seed) {
  const Infiltrate *game = (const Infiltrate *)state;
  if (game->head.phase == PR_SETUP) {
    for (;;) {
      const int army = random_below(seed, 125);
      if (infiltrate_is_army(army))
        return INFILTRATE_ARMY + army;
    }
  }
  if (game->head.phase == PR_DEPLOY) {
    pr_action actions[125];
    return actions[random_below(seed, infiltrate_list_setup(game, actions))];
  }
  uint64_t origins[8];
  if (!infiltrate_moves(game, seat, origins))
    return INFILTRATE_PASS;
  int before[9] = {0};
  for (int way = 0; way < 8; way++)
    before[way + 1] = before[way] + count_bits(origins[way]);
  const int choice = random_below(seed, before[8]);
  int way = 0;
  for (int next = 1; next < 8; next++)
    way += choice >= before[next];
  return 8 * nth_bit(origins[way], choice - before[way]) + way;
}

INLINE void infiltrate_end_turn(Infiltrate *game) {
  game->moved = NOWHERE;
  game->head.to_act ^= BOTH_SEATS;
  if (++game->head.turns == game->head.limit)
    finish(&game->head, 0);
}

INLINE void infiltrate_move(Infiltrate *game, int origin, int step) {
  const int target = origin + step;
  const uint32_t stack = game->stacks[cell_of(origin)];
  uint32_t under = game->stacks[cell_of(target)];
  if ((stack & 3) == SMALL) {
    infiltrate_set(game, target + step, under);
    under = 0;
  }
  infiltrate_set(game, origin, stack >> 3);
  infiltrate_set(game, target, under << 3 | (stack & 7));
  const uint64_t arrived = game->held[0] & infiltrate_home(1);
  if (arrived | (game->held[1] & infiltrate_home(0))) {
    game->moved = NOWHERE;
    finish(&game->head, arrived ? 1 : -1);
  } else if (game->moved == NOWHERE) {
    game->moved = (uint8_t)target;
  } else {
    infiltrate_end_turn(game);
  }
}

static void infiltrate_set_up(Infiltrate *game, pr_action first, pr_action second) {
  if (game->head.phase == PR_SETUP) {
    for (int seat = 0; seat < 2; seat++) {
      const int army = (seat ? second : first) - INFILTRATE_ARMY;
      game->reserves[seat][0] = (uint8_t)(army / 25);
      game->reserves[seat][1] = (uint8_t)(army / 5 % 5);
      game->reserves[seat][2] = (uint8_t)(army % 5);
    }
    ask(&game->head, 0, PR_DEPLOY);
    return;
  }
  const int seat = actor(&game->head);
  const int size = first >> 6 & 3;
  infiltrate_put(game, first & 63, (uint32_t)(4 * seat + size));
  game->reserves[seat][size - 1]--;
  if (infiltrate_has_reserves(game, 1 - seat))
    ask(&game->head, 1 - seat, PR_DEPLOY);
  else if (!infiltrate_has_reserves(game, seat))
    ask(&game->head, 0, PR_MOVE);
}

INLINE void infiltrate_play(pr_state *state, pr_action first, pr_action second) {
  Infiltrate *game = (Infiltrate *)state;
  if (first < INFILTRATE_PASS)
    infiltrate_move(game, first >> 3, INFILTRATE_STEPS[first & 7]);
  else if (first == INFILTRATE_PASS)
    infiltrate_end_turn(game);
  else
    infiltrate_set_up(game, first, second);
}

static void infiltrate_start(pr_state *state) {
  ((Infiltrate *)state)->moved = NOWHERE;
  ask_both(head_of(state), PR_SETUP);
}

static pr_action infiltrate_read_action(const pr_state *state, Reader *reader) {
  (void)state;
  if (take_word(reader, "pass"))
    return INFILTRATE_PASS;
  int size = take_letter(reader, "SML");
  if (size < 0) {
    const int origin = read_square(reader, 6, 6);
    expect(reader, '-');
    const int step = read_square(reader, 6, 6) - origin;
    for (int way = 0; way < 8; way++)
      if (step == INFILTRATE_STEPS[way])
        return 8 * origin + way;
    return PR_MALFORMED_ACTION;
  }
  if (take(reader, '@'))
    return INFILTRATE_DEPLOY + 64 * (size + 1) + read_square(reader, 6, 6);
  int army = 0;
  for (; size >= 0; size = take_letter(reader, "SML"))
    army += size == 0 ? 25 : 9 - 4 * size;
  return INFILTRATE_ARMY + army;
}

static void infiltrate_write_action(const pr_state *state, pr_action action, Writer *writer) {
  (void)state;
  if (action < INFILTRATE_PASS) {
    put_square(writer, action >> 3);
    put(writer, '-');
    put_square(writer, ((action >> 3) + INFILTRATE_STEPS[action & 7] + 64) % 64);
  } else if (action < INFILTRATE_DEPLOY) {
    put_word(writer, "pass");
  } else if (action < INFILTRATE_ARMY) {
    put(writer, "?SML"[action >> 6 & 3]);
    put(writer, '@');
    put_square(writer, action);
  } else {
    for (int size = 0, unit = 25; size < 3; size++, unit /= 5)
      for (int left = (action - INFILTRATE_ARMY) / unit % 5; left > 0; left--)
        put(writer, "SML"[size]);
  }
}

static int infiltrate_pieces(const pr_state *state, pr_piece *pieces) {
  const Infiltrate *game = (const Infiltrate *)state;
  int count = 0;
  EACH_BIT (squares, game->held[0] | game->held[1]) {
    const int square = first_bit(squares);
    const uint32_t stack = game->stacks[cell_of(square)];
    int top = 0;
    while (stack >> 3 * top > 7)
      top++;
    for (int height = 0; height <= top; height++) {
      const int pyramid = (int)(stack >> 3 * (top - height) & 7);
      pieces[count] = piece_on(square, PR_PYRAMID, pyramid >> 2, pyramid & 3);
      pieces[count++].height = (uint8_t)height;
    }
    pieces[count - 1].flags = (uint8_t)(PR_TOP + PR_RESTING * (square == game->moved));
  }
  return count;
}

static void infiltrate_facts(const pr_state *state, pr_facts *facts) {
  copy_hands(((const Infiltrate *)state)->reserves, facts);
  facts->goal_row[0] = 5;
}

static void infiltrate_write(const pr_state *state, int seat, Writer *writer) {
  (void)seat;
  const Infiltrate *game = (const Infiltrate *)state;
  pr_piece pieces[MOST_STACKED];
  put_stacks(writer, pieces, infiltrate_pieces(state, pieces));
  put(writer, ' ');
  put_hands(writer, game->reserves);
  put(writer, ' ');
  put_number(writer, game->head.turns);
  put(writer, ' ');
  if (game->moved == NOWHERE)
    put(writer, '-');
  else
    put_square(writer, game->moved);
}

static bool infiltrate_has_army(const Infiltrate *game, int seat, const pr_piece *pieces,
                                int count) {
  int army[3] = {game->reserves[seat][0], game->reserves[seat][1], game->reserves[seat][2]};
  for (int piece = 0; piece < count; piece++)
    army[pieces[piece].size - 1] += pieces[piece].seat == seat;
  return army[0] <= 4 && army[1] <= 4 && army[2] <= 4 && army[0] + 2 * army[1] + 3 * army[2] <= 15;
}

/* Only larges climb, so any other pyramid is one of the two that can be deployed on a square. */
static bool infiltrate_can_stand(const Infiltrate *game, pr_piece piece, bool deploying) {
  const int square = square_under(piece);
  if (deploying)
    return piece.height < 2 && has_bit(infiltrate_home(piece.seat), square);
  return (piece.height < 2 || piece.size == LARGE) &&
         !(game->head.to_act && has_bit(infiltrate_home(1 - piece.seat), square));
}

static bool infiltrate_read(pr_state *state, Reader *reader, uint64_t *seed) {
  (void)seed;
  Infiltrate *game = (Infiltrate *)state;
  Head *head = &game->head;
  pr_piece pieces[MOST_STACKED];
  const int count = read_stacks(reader, pieces);
  expect(reader, ' ');
  read_hands(reader, game->reserves, 4);
  expect(reader, ' ');
  head->turns = (uint16_t)read_number(reader, head->limit);
  expect(reader, ' ');
  game->moved = (uint8_t)(take(reader, '-') ? NOWHERE : read_square(reader, 6, 6));

  if (!infiltrate_has_army(game, 0, pieces, count) || !infiltrate_has_army(game, 1, pieces, count))
    return false;
  const bool deploying = infiltrate_has_reserves(game, 0) || infiltrate_has_reserves(game, 1);
  for (const pr_piece *piece = pieces; piece < pieces + count; piece++) {
    if (!infiltrate_can_stand(game, *piece, deploying))
      return false;
    infiltrate_put(game, square_under(*piece), 4U * piece->seat + piece->size);
  }
  const int seat = actor(head);
  if (!head->to_act)
    return true;
  if (count && !deploying)
    return expect_actors(head, 1 << seat, PR_MOVE) &&
           has_bit(game->held[seat] | BIT(NOWHERE), game->moved);
  if (head->turns || game->moved != NOWHERE)
    return false;
  if (deploying)
    return expect_actors(head, 1 << seat, PR_DEPLOY) && infiltrate_has_reserves(game, seat);
  return expect_actors(head, BOTH_SEATS, PR_SETUP);
}

static const Rules INFILTRATE = {infiltrate_start,       infiltrate_list,         infiltrate_allows,
                                 infiltrate_draw,        infiltrate_play,         forfeit_of_two,
                                 infiltrate_read_action, infiltrate_write_action, infiltrate_read,
                                 infiltrate_write,       infiltrate_pieces,       infiltrate_facts};

#endif
