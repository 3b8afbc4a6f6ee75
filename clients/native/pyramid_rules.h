/* The rules of Pyramid Arena's games, for bots that look ahead.
 *
 * The library is C11. It allocates nothing, keeps no state of its own and needs no C library, so
 * any thread may call it and it compiles to freestanding WebAssembly.
 *
 * A function that can fail returns a negative `pr_error`, and then leaves its output state as it
 * was. Any text, action, seat or count is safe to pass. Pointers must not be null, and a state
 * must be one that the library made, a copy of one, or all zeros.
 *
 * A `seed` is the whole state of a random number generator. Start it at any value. Each call moves
 * it on, and one value gives the same draws on every machine.
 */
#ifndef PYRAMID_RULES_H
#define PYRAMID_RULES_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef PR_API
#ifdef __GNUC__
#define PR_API __attribute__((visibility("default")))
#else
#define PR_API
#endif
#endif

/* How long the caller's arrays must be. Those for text include the closing zero. */
enum {
  PR_MAX_SEATS = 3,
  PR_MAX_ACTIONS = 576,
  PR_MAX_CHILDREN = 288,
  PR_MAX_PIECES = 96,
  PR_MAX_POSITION_TEXT = 384,
  PR_MAX_ACTION_TEXT = 32,
};

enum pr_error {
  PR_UNKNOWN_GAME = -1,
  PR_BAD_OPTION = -2,
  PR_MALFORMED_POSITION = -3,
  PR_IMPOSSIBLE_POSITION = -4,
  PR_MALFORMED_ACTION = -5,
  PR_ILLEGAL_ACTION = -6,
  PR_GAME_OVER = -7,
  PR_WRONG_SEAT = -8,
  PR_NEEDS_ONE_ACTION = -9,
  PR_NEEDS_TWO_ACTIONS = -10,
  PR_TOO_MANY_ACTIONS = -11, /* A Pyramid Ball program: use `pr_random_action`. */
  PR_OUT_OF_RANGE = -12,
  PR_EMPTY_STATE = -13,
};

/* One sentence about an error. */
PR_API const char *pr_error_text(int32_t error);

/* Positions */

enum pr_game {
  PR_AMBUSH = 1,
  PR_INFILTRATE,
  PR_CAPTURE_THE_FLAG,
  PR_CAPTURE_THE_FLAG_3P,
  PR_MARTIAN_STRATEGO,
  PR_MARTIAN_STRATEGO_SCRAMBLED,
  PR_PYRAMID_BALL,
  PR_PYRAMID_BALL_ADVANCED,
};

/* A position, with its game and options, in 216 bytes. Copy it by value. Equal positions have equal
 * bytes. Read the first eight bytes directly, and change none. */
typedef struct pr_state {
  uint8_t game;                /* A `pr_game`. */
  uint8_t seats;               /* 2 or 3. */
  uint8_t to_act;              /* Bit n is set if seat n owes this decision. 0 at the end. */
  uint8_t ranks[PR_MAX_SEATS]; /* 1 plus the number of seats that did better. 0 until the end. */
  uint8_t scores[2];           /* Only Ambush and Pyramid Ball have scores. */
  uint64_t opaque[26];
} pr_state;

/* The id of a `pr_game`, such as "ambush". It is "" for any other number. */
PR_API const char *pr_game_id(int32_t game);

/* The start of a game, given its id and any options: "ambush" or "infiltrate,turn_limit=50". */
PR_API int32_t pr_start(const char *game, int32_t length, pr_state *state);

/* Reads a position's text. Each `?` is drawn evenly from the colours that fit. */
PR_API int32_t pr_parse_position(const char *text, int32_t length, uint64_t *seed, pr_state *state);

enum { PR_SEES_ALL = -1 };

/* Writes what `seat` can see, or everything for PR_SEES_ALL. Returns the text's length. */
PR_API int32_t pr_format_position(const pr_state *state, int32_t seat,
                                  char text[PR_MAX_POSITION_TEXT]);

/* A position that `seat` can't tell from this one, with what it can't see drawn anew. */
PR_API int32_t pr_redraw(const pr_state *state, int32_t seat, uint64_t *seed, pr_state *guess);

/* A hash of the whole position, with its count of turns and its hidden colours. */
PR_API uint64_t pr_hash(const pr_state *state);

/* Actions */

/* Never negative. A number means the same action in every position of one game. */
typedef int32_t pr_action;

enum {
  PR_FORFEIT = 0x7fff0000, /* Always allowed, and never listed. */
  PR_FOUL = 0x7fff0001,    /* A late Pyramid Ball program. It can be played, but is not legal. */
};

/* The action that a text spells in this state's game, whether or not it is legal now. */
PR_API pr_action pr_parse_action(const pr_state *state, const char *text, int32_t length);

/* Spells an action of this state's game. Returns the text's length. */
PR_API int32_t pr_format_action(const pr_state *state, pr_action action,
                                char text[PR_MAX_ACTION_TEXT]);

/* Lists a seat's actions in the referee's order. Returns how many there are. */
PR_API int32_t pr_legal_actions(const pr_state *state, int32_t seat,
                                pr_action actions[PR_MAX_ACTIONS]);

/* 0 if the seat may play this action now. */
PR_API int32_t pr_check(const pr_state *state, int32_t seat, pr_action action);

/* One legal action, even where there are too many to list. All are equally likely. */
PR_API pr_action pr_random_action(const pr_state *state, int32_t seat, uint64_t *seed);

/* Checks and plays a decision that one seat owes. `next` may be `state`. */
PR_API int32_t pr_play(const pr_state *state, pr_action action, pr_state *next);

/* The same for a decision that seats 0 and 1 owe at once, where `to_act` is 3. */
PR_API int32_t pr_play_both(const pr_state *state, pr_action first, pr_action second,
                            pr_state *next);

/* Each legal action of a decision that one seat owes, and the position after it. Returns how many
 * there are: 0 at the end. Where a call into C is slow, this pays for it once. */
PR_API int32_t pr_children(const pr_state *state, pr_action actions[PR_MAX_CHILDREN],
                           pr_state children[PR_MAX_CHILDREN]);

/* Whole matches */

typedef struct pr_outcome {
  double points[PR_MAX_SEATS]; /* The mean by seat, from 0 for last to 1 for beating everyone. */
  double scores[2];            /* The mean final scores. */
  uint64_t actions;            /* How many were played in all. */
} pr_outcome;

/* Finishes the match `count` times at random. `count` is at least 1. */
PR_API int32_t pr_playouts(const pr_state *state, int32_t count, uint64_t *seed,
                           pr_outcome *outcome);

enum { PR_MAX_DEPTH = 20 };

/* How many ways there are to play `depth` more decisions, as `arena perft` totals them. */
PR_API int64_t pr_perft(const pr_state *state, int32_t depth);

/* Reading the board */

enum pr_kind {
  PR_PYRAMID,
  PR_HOME,     /* Capture the Flag: the home of a seat that is still in. */
  PR_REMOVED,  /* Capture the Flag: a space that has left the board. */
  PR_MOUNTAIN, /* Martian Stratego. */
  PR_BALL,     /* Pyramid Ball, carried or loose. Its seat is the one that attacks. */
};

/* Each colour beats the next, and blue beats red. */
enum pr_colour { PR_NO_COLOUR, PR_RED, PR_YELLOW, PR_GREEN, PR_BLUE };

enum pr_flag {
  PR_TOP = 1,      /* It is the top of its stack, or the pyramid of its nest that fights. */
  PR_VISIBLE = 2,  /* Ambush: it adds to the strength. Martian Stratego: both know its colour. */
  PR_RESTING = 4,  /* Infiltrate: it has moved in this turn. Pyramid Ball: it is stunned. */
  PR_PENDING = 8,  /* Ambush: its stack is threatened. Martian Stratego: its nest must retreat. */
  PR_CARRIER = 16, /* Pyramid Ball: it has the ball. */
};

/* Something on the board, in 8 bytes. On a square board a1 is column 0, row 0. In Capture the Flag
 * they are q and r from the centre: q grows to the east and r to the south-east. */
typedef struct pr_piece {
  uint8_t kind; /* A `pr_kind`. */
  uint8_t seat;
  uint8_t size; /* A pyramid's pips: 1, 2 or 3. */
  int8_t column;
  int8_t row;
  uint8_t height; /* How many pyramids lie under it. */
  uint8_t colour; /* A `pr_colour`. */
  uint8_t flags;  /* `pr_flag` bits. */
} pr_piece;

/* Lists what is on the board, each stack from the bottom up. Returns how many there are. */
PR_API int32_t pr_pieces(const pr_state *state, pr_piece pieces[PR_MAX_PIECES]);

/* Names a square of this state's board, such as "c3". Returns the text's length. */
PR_API int32_t pr_format_square(const pr_state *state, int32_t column, int32_t row,
                                char text[PR_MAX_ACTION_TEXT]);

enum pr_phase {
  PR_OVER,
  PR_SETUP,     /* Both seats choose an army or colours. */
  PR_DEPLOY,    /* Infiltrate. */
  PR_MOVE,      /* An ordinary move. */
  PR_FOLLOW_UP, /* Choose a capture, remove a space, retreat, or place the ball. */
  PR_TOSS,      /* The last four are Pyramid Ball's. */
  PR_SIDE,
  PR_PROGRAM,
  PR_PICK,
};

enum pr_special { PR_DASH = 1, PR_QUICK = 2, PR_BLITZ = 4 };

/* What is not on the board, in 40 bytes. A field that a game lacks is 0. */
typedef struct pr_facts {
  uint16_t turns;         /* The turns that count towards the limit: all, or the quiet ones. */
  uint16_t limit;         /* The match ends when `turns` reaches it. */
  uint8_t phase;          /* A `pr_phase`. */
  uint8_t locked;         /* Ambush: the coaster that can't turn, 1 to 4 for sw, se, nw and ne. */
  uint8_t in_hand[2][3];  /* By seat and pips - 1: Ambush's tree tops, or Infiltrate's reserves. */
  uint8_t captured[2][4]; /* Martian Stratego: by captor and colour - 1, how many it has taken. */
  uint8_t goal_row[2];    /* Infiltrate and Pyramid Ball: the row that a seat heads for. */
  uint8_t closed[2];      /* Pyramid Ball: 1 if that row is closed to it. */
  uint8_t specials[2];    /* Pyramid Ball: the `pr_special` bits that it holds. */
  uint8_t picked[2];      /* Pyramid Ball: those that it has picked, spent or not. */
  uint8_t fouls[2];       /* Pyramid Ball: its fouls in a row. */
  uint8_t out[PR_MAX_SEATS]; /* Capture the Flag: 1 for the first seat out, 2 for the second. */
  uint8_t unused[7];
} pr_facts;

PR_API int32_t pr_get_facts(const pr_state *state, pr_facts *facts);

#ifdef __cplusplus
}
#endif

#endif
