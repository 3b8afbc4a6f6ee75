/* Capture the Flag, for two seats and for three. */
#ifndef PR_CAPTURE_THE_FLAG_H
#define PR_CAPTURE_THE_FLAG_H

#include "hexagon.h"

typedef struct OVERLAY {
  Head head;
  Spaces held[PR_MAX_SEATS], mediums, larges;
  Spaces removed;            /* Only spaces of this game's board. */
  Spaces empty;              /* It follows from the others. */
  uint8_t out[PR_MAX_SEATS]; /* By seat: 1 for the first to go out, 2 for the second. */
  uint8_t outs;
  uint8_t unused[4];
} Flag;

/* A move is 128 * source + target. The others add a space to their kind. */
enum { FLAG_REMOVE = 1 << 14, FLAG_REPLACE = 1 << 15 };

static const char FLAG_CELLS[] = "123oxXivV.#";

INLINE int flag_home(const Flag *game, int seat) {
  static const uint8_t HOMES[2][PR_MAX_SEATS] = {{61, 69, 0}, {60, 10, 125}};
  return HOMES[game->head.seats == 3][seat];
}

INLINE Spaces flag_homes(const Flag *game) {
  const Spaces two = either(only(flag_home(game, 0)), only(flag_home(game, 1)));
  return game->head.seats == 3 ? either(two, only(flag_home(game, 2))) : two;
}

INLINE Spaces flag_board(const Flag *game) {
  return game->head.seats == 3 ? LARGE_HEXAGON : SMALL_HEXAGON;
}

INLINE int flag_size(const Flag *game, int space) {
  return SMALL + has_space(game->mediums, space) + 2 * has_space(game->larges, space);
}

/* Where a move of `seat` may end. */
INLINE Spaces flag_open(const Flag *game, int seat) {
  return except(flag_board(game), either(game->removed, game->held[seat]));
}

INLINE Spaces flag_reach(const Flag *game, int space, int size) {
  if (size == SMALL)
    return NEIGHBOURS[space];
  return size == MEDIUM ? medium_reach(space, game->removed) : large_reach(space, game->empty);
}

INLINE bool flag_may_replace(const Flag *game, int seat) {
  return !any(both(game->held[seat], game->mediums));
}

INLINE int flag_add(pr_action *actions, int count, pr_action kind, Spaces spaces) {
  EACH_BIT (rest, spaces.low) {
    actions[count++] = kind + first_bit(rest);
  }
  EACH_BIT (rest, spaces.high) {
    actions[count++] = kind + 64 + first_bit(rest);
  }
  return count;
}

INLINE int flag_list(const pr_state *state, pr_action *actions) {
  const Flag *game = (const Flag *)state;
  if (game->head.phase == PR_FOLLOW_UP)
    return flag_add(actions, 0, FLAG_REMOVE, except(game->empty, flag_homes(game)));
  const int seat = actor(&game->head);
  const Spaces open = flag_open(game, seat);
  int count = 0;
  EACH_SPACE (rest, game->held[seat]) {
    const int space = first_space(rest);
    const Spaces targets = both(flag_reach(game, space, flag_size(game, space)), open);
    count = flag_add(actions, count, 128 * space, targets);
  }
  if (flag_may_replace(game, seat))
    count = flag_add(actions, count, FLAG_REPLACE, game->held[seat]);
  return count;
}

INLINE bool flag_allows(const pr_state *state, int seat, pr_action action) {
  const Flag *game = (const Flag *)state;
  const int target = action & 127;
  if (game->head.phase == PR_FOLLOW_UP)
    return action - target == FLAG_REMOVE &&
           has_space(except(game->empty, flag_homes(game)), target);
  if (action - target == FLAG_REPLACE)
    return flag_may_replace(game, seat) && has_space(game->held[seat], target);
  const int source = action >> 7;
  return action < FLAG_REMOVE && has_space(game->held[seat], source) &&
         has_space(both(flag_reach(game, source, flag_size(game, source)), flag_open(game, seat)),
                   target);
}

INLINE pr_action flag_draw(const pr_state *state, int seat, uint64_t *seed) {
  const Flag *game = (const Flag *)state;
  if (game->head.phase == PR_FOLLOW_UP) {
    const Spaces spaces = except(game->empty, flag_homes(game));
    return FLAG_REMOVE + nth_space(spaces, random_below(seed, count_spaces(spaces)));
  }
  const Spaces own = game->held[seat];
  const Spaces open = flag_open(game, seat);
  /* Each pyramid's targets, and the replacements. Going by size keeps the branches predictable. */
  Spaces targets[17];
  pr_action kinds[17];
  int before[18];
  int count = 0;
  before[0] = 0;
#define FLAG_OFFER(kind, spaces)                                                                   \
  (kinds[count] = (kind), targets[count] = (spaces),                                               \
   before[count + 1] = before[count] + count_spaces(targets[count]), count++)
  EACH_SPACE (rest, except(own, either(game->mediums, game->larges))) {
    FLAG_OFFER(128 * first_space(rest), both(NEIGHBOURS[first_space(rest)], open));
  }
  EACH_SPACE (rest, both(own, game->mediums)) {
    FLAG_OFFER(128 * first_space(rest), both(medium_reach(first_space(rest), game->removed), open));
  }
  EACH_SPACE (rest, both(own, game->larges)) {
    FLAG_OFFER(128 * first_space(rest), both(large_reach(first_space(rest), game->empty), open));
  }
  if (flag_may_replace(game, seat))
    FLAG_OFFER(FLAG_REPLACE, own);
#undef FLAG_OFFER
  const int choice = random_below(seed, before[count]);
  int which = 0;
  for (int next = 1; next < count; next++)
    which += choice >= before[next];
  return kinds[which] + nth_space(targets[which], choice - before[which]);
}

/* With a negative `winner`, those who are still in draw. */
static void flag_finish(Flag *game, int winner) {
  Head *head = &game->head;
  head->to_act = 0;
  head->phase = PR_OVER;
  for (int seat = 0; seat < head->seats; seat++) {
    const int still_in = winner < 0 || winner == seat ? 1 : 2;
    head->ranks[seat] = (uint8_t)(game->out[seat] ? head->seats + 1 - game->out[seat] : still_in);
  }
}

static void flag_put_out(Flag *game, int seat) {
  const Spaces gone = either(game->held[seat], only(flag_home(game, seat)));
  game->removed = either(game->removed, gone);
  game->empty = except(game->empty, gone);
  game->mediums = except(game->mediums, gone);
  game->larges = except(game->larges, gone);
  game->held[seat] = (Spaces){0, 0};
  game->out[seat] = ++game->outs;
}

static bool flag_has_any_action(const Flag *game) {
  pr_action actions[PR_MAX_CHILDREN];
  return flag_list((const pr_state *)game, actions) > 0;
}

/* Ends the turn of `seat`, and puts out each next seat that can't act. */
INLINE void flag_pass_on(Flag *game, int seat) {
  for (;; flag_put_out(game, seat)) {
    do
      seat = seat + 1 == game->head.seats ? 0 : seat + 1;
    while (game->out[seat]);
    if (game->outs + 1 == game->head.seats || game->head.turns >= game->head.limit) {
      flag_finish(game, -1);
      return;
    }
    ask(&game->head, seat, PR_MOVE);
    /* Every size may step to a neighbour, which nearly always settles it. */
    if (any(both(spread(game->held[seat]), flag_open(game, seat))) || flag_has_any_action(game))
      return;
  }
}

INLINE Spaces flag_carry(Spaces set, Spaces source, Spaces target) {
  const uint64_t carried = 0 - (uint64_t)any(both(set, source));
  return either(except(set, either(source, target)), both(target, (Spaces){carried, carried}));
}

INLINE void flag_move(Flag *game, int seat, int from, int to) {
  const Spaces source = only(from);
  const Spaces target = only(to);
  const bool captures = !any(both(game->empty, target));
  game->empty = either(except(game->empty, target), source);
  game->mediums = flag_carry(game->mediums, source, target);
  game->larges = flag_carry(game->larges, source, target);
  if (captures)
    for (int other = 0; other < PR_MAX_SEATS; other++)
      game->held[other] = except(game->held[other], target);
  game->held[seat] = either(except(game->held[seat], source), target);
  game->head.turns = (uint16_t)(captures ? 0 : game->head.turns + 1);
  /* The home of a seat that is out has been removed, so nothing ends there. */
  if (any(both(flag_homes(game), target)) && to != flag_home(game, seat))
    flag_finish(game, seat);
  else if (captures)
    game->head.phase = PR_FOLLOW_UP;
  else
    flag_pass_on(game, seat);
}

INLINE void flag_play(pr_state *state, pr_action action, pr_action unused) {
  (void)unused;
  Flag *game = (Flag *)state;
  const int seat = actor(&game->head);
  if (action < FLAG_REMOVE) {
    flag_move(game, seat, action >> 7, action & 127);
    return;
  }
  const Spaces space = only(action & 127);
  if (action < FLAG_REPLACE) {
    game->removed = either(game->removed, space);
    game->empty = except(game->empty, space);
  } else {
    game->mediums = either(game->mediums, space);
    game->larges = except(game->larges, space);
    game->head.turns++;
  }
  flag_pass_on(game, seat);
}

static void flag_forfeit(pr_state *state, pr_action first, pr_action second) {
  (void)first, (void)second;
  const int seat = actor(head_of(state));
  flag_put_out((Flag *)state, seat);
  flag_pass_on((Flag *)state, seat);
}

/* The first q of a row. The board's radius is the number of seats plus 2. */
INLINE int flag_row_start(int seats, int r) { return -(seats + 2) - (r < 0 ? r : 0); }

static int flag_read_space(int seats, Reader *reader) {
  const int radius = seats + 2;
  const int r = read_offset(reader, 'a', 2 * radius + 1) - radius;
  const int place = read_number(reader, 2 * radius + 1 - absolute(r));
  reader->failed |= !place;
  return 12 * (r + 5) + flag_row_start(seats, r) + (place ? place - 1 : 0) + 5;
}

static void flag_put_space(int seats, int space, Writer *writer) {
  put(writer, 'a' + space_r(space) + seats + 2);
  put_number(writer, absolute(space_q(space) - flag_row_start(seats, space_r(space)) + 1));
}

static pr_action flag_read_action(const pr_state *state, Reader *reader) {
  if (take(reader, 'x'))
    return FLAG_REMOVE + flag_read_space(state->seats, reader);
  const int source = flag_read_space(state->seats, reader);
  if (take_word(reader, "=M"))
    return FLAG_REPLACE + source;
  expect(reader, '-');
  return 128 * source + flag_read_space(state->seats, reader);
}

static void flag_write_action(const pr_state *state, pr_action action, Writer *writer) {
  if (action < FLAG_REMOVE)
    flag_put_space(state->seats, action >> 7, writer);
  if (action < FLAG_REPLACE)
    put(writer, action < FLAG_REMOVE ? '-' : 'x');
  flag_put_space(state->seats, action & 127, writer);
  if (action >= FLAG_REPLACE)
    put_word(writer, "=M");
}

INLINE pr_piece flag_piece(int space, int kind, int seat, int size) {
  return (pr_piece){.kind = (uint8_t)kind,
                    .seat = (uint8_t)seat,
                    .size = (uint8_t)size,
                    .column = (int8_t)space_q(space),
                    .row = (int8_t)space_r(space),
                    .flags = size ? PR_TOP : 0};
}

static int flag_pieces(const pr_state *state, pr_piece *pieces) {
  const Flag *game = (const Flag *)state;
  int count = 0;
  for (int seat = 0; seat < game->head.seats; seat++)
    if (!game->out[seat])
      pieces[count++] = flag_piece(flag_home(game, seat), PR_HOME, seat, 0);
  for (int seat = 0; seat < game->head.seats; seat++) {
    EACH_SPACE (rest, game->held[seat]) {
      const int space = first_space(rest);
      pieces[count++] = flag_piece(space, PR_PYRAMID, seat, flag_size(game, space));
    }
  }
  EACH_SPACE (rest, game->removed) {
    pieces[count++] = flag_piece(first_space(rest), PR_REMOVED, 0, 0);
  }
  return count;
}

static void flag_facts(const pr_state *state, pr_facts *facts) {
  for (int seat = 0; seat < PR_MAX_SEATS; seat++)
    facts->out[seat] = ((const Flag *)state)->out[seat];
}

static bool flag_begins_row(const Flag *game, int space) {
  const int seats = game->head.seats;
  return space_r(space) > -(seats + 2) && space_q(space) == flag_row_start(seats, space_r(space));
}

static void flag_write(const pr_state *state, int viewer, Writer *writer) {
  (void)viewer;
  const Flag *game = (const Flag *)state;
  EACH_SPACE (rest, flag_board(game)) {
    const int space = first_space(rest);
    if (flag_begins_row(game, space))
      put(writer, '/');
    int cell = 9 + has_space(game->removed, space);
    for (int seat = 0; seat < PR_MAX_SEATS; seat++)
      if (has_space(game->held[seat], space))
        cell = 3 * seat + flag_size(game, space) - 1;
    put(writer, FLAG_CELLS[cell]);
  }
  put(writer, ' ');
  put_number(writer, game->head.turns);
  put_word(writer, game->head.phase == PR_FOLLOW_UP ? " x " : " - ");
  for (int order = 1; order <= game->outs; order++)
    for (int seat = 0; seat < PR_MAX_SEATS; seat++)
      if (game->out[seat] == order)
        put_number(writer, seat);
  if (!game->outs)
    put(writer, '-');
}

/* False if a seat has more than five of a size, or is not in this game. */
static bool flag_read_board(Flag *game, Reader *reader) {
  int counts[11] = {0};
  bool possible = true;
  EACH_SPACE (rest, flag_board(game)) {
    const Spaces space = only(first_space(rest));
    if (flag_begins_row(game, first_space(rest)))
      expect(reader, '/');
    const int cell = read_letter(reader, FLAG_CELLS);
    Spaces *set = cell < 9 ? &game->held[cell / 3] : cell == 9 ? &game->empty : &game->removed;
    *set = either(*set, space);
    if (cell >= 9)
      continue;
    possible &= ++counts[cell] <= 5 && cell / 3 < game->head.seats;
    if (cell % 3 + 1 == MEDIUM)
      game->mediums = either(game->mediums, space);
    if (cell % 3 + 1 == LARGE)
      game->larges = either(game->larges, space);
  }
  return possible;
}

static bool flag_seat_fits(const Flag *game, int seat) {
  const int home = flag_home(game, seat);
  if (game->out[seat])
    return has_space(game->removed, home) && !any(game->held[seat]);
  return !game->head.to_act || has_space(either(game->empty, game->held[seat]), home);
}

static bool flag_read(pr_state *state, Reader *reader, uint64_t *seed) {
  (void)seed;
  Flag *game = (Flag *)state;
  Head *head = &game->head;
  bool possible = flag_read_board(game, reader);
  expect(reader, ' ');
  head->turns = (uint16_t)read_number(reader, head->limit);
  expect(reader, ' ');
  const int removing = read_letter(reader, "-x");
  expect(reader, ' ');
  if (!take(reader, '-')) {
    do
      game->out[read_digit(reader, head->seats - 1)] = ++game->outs;
    while (game->outs + 1 < head->seats && peek(reader));
  }

  for (int seat = 0; seat < head->seats; seat++)
    possible &= flag_seat_fits(game, seat);
  if (!possible || !head->to_act)
    return possible;
  /* A capture frees a space and its removal takes one, so there is always one to remove. */
  return count_spaces(game->empty) + game->outs - removing > head->seats &&
         game->outs + 1 < head->seats && !game->out[actor(head)] && !(removing && head->turns) &&
         expect_actors(head, 1 << actor(head), removing ? PR_FOLLOW_UP : PR_MOVE) &&
         flag_has_any_action(game);
}

static void flag_start(pr_state *state) {
  static const char TWO[] = "1...o/2....x/31...oX/32....xX/321...oxX/32....xX/31...oX/2....x/1...o";
  static const char THREE[] = ".oxXXX/1..oxxX/2....oxX/31.....ox/32.......o/321......../"
                              "32.......i/31.....iv/2....ivV/1..ivvV/.ivVVV";
  Reader reader = state->seats == 3 ? (Reader){THREE, THREE + sizeof THREE, false}
                                    : (Reader){TWO, TWO + sizeof TWO, false};
  flag_read_board((Flag *)state, &reader);
  ask(head_of(state), 0, PR_MOVE);
}

static const Rules CAPTURE_THE_FLAG = {
    flag_start,       flag_list,         flag_allows, flag_draw,  flag_play,   flag_forfeit,
    flag_read_action, flag_write_action, flag_read,   flag_write, flag_pieces, flag_facts};

#endif
