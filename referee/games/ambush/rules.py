"""The rules of Ambush."""

from collections.abc import Sequence
from functools import cache
from itertools import compress
from typing import NamedTuple

from referee.game import FORFEIT, Game, IllegalAction, MalformedAction
from referee.games.ambush.board import (
    ANGLES,
    COASTERS,
    LETTERS,
    LINES_CROSSING,
    LINES_ENDING_ON,
    PIPS,
    SQUARES,
    Board,
    Line,
    rotated,
    sandwiches,
    stack_of,
)

__all__ = ["Ambush", "State", "Trees"]

TREES = 5
TURNS = 30


class Trees(NamedTuple):
    """How many of a seat's trees have a pyramid of each size on top."""

    small: int
    medium: int
    large: int


class State(NamedTuple):
    """A position."""

    board: Board
    """By square (a1, b1, ... f6), its `Stack` or None."""
    held: tuple[int, int]
    """By seat, the squares of its stacks as a bit set. It follows from `board`."""
    trees: tuple[Trees, Trees]
    scores: tuple[int, int]
    turn: int
    """How many turns are complete, both seats' together. Seat `turn % 2` is to act."""
    locked: str | None = None
    """The coaster that the latest action turned, which the next turn may not."""
    threats: tuple[Line, ...] = ()
    """The sandwiches among which the mover must choose, after a rotation."""
    forfeited: int | None = None
    """The seat that forfeited."""


_PLACEMENTS = {
    f"{letter}@{name}": (size, square)
    for square, name in enumerate(SQUARES)
    for letter, size in PIPS.items()
}
_ROTATIONS = {
    f"{letter}:{coaster}{angle}": (size, coaster, angle)
    for coaster in COASTERS
    for angle in ANGLES
    for letter, size in PIPS.items()
}
_CHOICES = {f"x{name}": square for square, name in enumerate(SQUARES)}
_SIZE_NAMES = {1: "small", 2: "medium", 3: "large"}
_BITS = [1 << square for square in range(len(SQUARES))]
_TO_ACT = ((0,), (1,))


class Ambush(Game[State]):
    """Place pyramids and turn coasters, to trap opposing stacks between two of your own."""

    id = "ambush"

    def start(self) -> State:
        trees = Trees(TREES, 0, 0)
        return State((None,) * len(SQUARES), (0, 0), (trees, trees), (0, 0), 0)

    def to_act(self, state: State) -> tuple[int, ...]:
        if state.turn == TURNS or state.forfeited is not None:
            return ()
        return _TO_ACT[state.turn % 2]

    def legal_actions(self, state: State, seat: int) -> Sequence[str]:
        if state.threats:
            threatened = {line.middle for line in state.threats}
            return [f"x{SQUARES[square]}" for square in sorted(threatened)]
        tops = top_letters(state.trees[seat])
        closed = state.held[1 - seat]
        # Nine squares at a time, so that all the lists there can be fit in a small cache.
        return [
            *_placements(tops, 0, closed & 511),
            *_placements(tops, 9, closed >> 9 & 511),
            *_placements(tops, 18, closed >> 18 & 511),
            *_placements(tops, 27, closed >> 27),
            *rotations(tops, state.locked),
        ]

    def check(self, state: State, seat: int, action: str) -> None:
        if action in _PLACEMENTS:
            size, square = _PLACEMENTS[action]
            _check_payment(state, seat, size)
            if state.held[1 - seat] >> square & 1:
                raise IllegalAction(f"{SQUARES[square]} holds an opposing pyramid")
        elif action in _ROTATIONS:
            size, coaster, _ = _ROTATIONS[action]
            _check_payment(state, seat, size)
            if coaster == state.locked:
                raise IllegalAction(f"the {coaster} coaster was turned on the previous turn")
        elif action in _CHOICES:
            _check_choice(state, _CHOICES[action])
        else:
            raise MalformedAction(
                f"{action[:40]!a} is not an Ambush action: write M@c3 to place a pyramid, "
                "S:ne90 to turn a coaster, or xc3 to choose a capture"
            )

    def advance(self, state: State, *actions: str) -> State:
        (action,) = actions
        if placement := _PLACEMENTS.get(action):
            return _place(state, *placement)
        if action == FORFEIT:
            return state._replace(forfeited=state.turn % 2)
        if action in _ROTATIONS:
            return _rotate(state, *_ROTATIONS[action])
        return _choose(state, _CHOICES[action])

    def ranks(self, state: State) -> tuple[int, ...] | None:
        if state.forfeited is not None:
            return (2, 1) if state.forfeited == 0 else (1, 2)
        if state.turn < TURNS:
            return None
        first, second = state.scores
        return 1 + (second > first), 1 + (first > second)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def most_decisions(self) -> int:
        # Each choice captures a pyramid, and each turn brings at most one.
        return 2 * TURNS


def held_squares(board: Board) -> tuple[int, int]:
    """`State.held` for this board."""
    held = [0, 0]
    for bit, stack in zip(compress(_BITS, board), filter(None, board), strict=True):
        held[stack.seat] |= bit
    return held[0], held[1]


@cache
def top_letters(trees: Trees) -> str:
    """The sizes that a seat can pay with, such as `"SM"`."""
    return "".join(LETTERS[size] for size, count in enumerate(trees, 1) if count)


@cache
def _placements(tops: str, first: int, closed: int) -> tuple[str, ...]:
    return tuple(
        action
        for offset in range(9)
        if not closed >> offset & 1
        for action in placements_on(tops, first + offset)
    )


@cache
def placements_on(tops: str, square: int) -> list[str]:
    return [f"{letter}@{SQUARES[square]}" for letter in tops]


@cache
def rotations(tops: str, locked: str | None) -> tuple[str, ...]:
    return tuple(
        action
        for action, (size, coaster, _) in _ROTATIONS.items()
        if LETTERS[size] in tops and coaster != locked
    )


def _check_payment(state: State, seat: int, size: int) -> None:
    if state.threats:
        raise IllegalAction(f"a capture must be chosen first: {_threatened(state)}")
    if not state.trees[seat][size - 1]:
        raise IllegalAction(f"none of your trees has a {_SIZE_NAMES[size]} on top")


def _check_choice(state: State, square: int) -> None:
    if not state.threats:
        raise IllegalAction("a capture is chosen only after a rotation that threatens both seats")
    if all(line.middle != square for line in state.threats):
        raise IllegalAction(f"{SQUARES[square]} is not threatened: choose {_threatened(state)}")


def _threatened(state: State) -> str:
    return " or ".join(sorted({f"x{SQUARES[line.middle]}" for line in state.threats}))


@cache
def _spend(trees: tuple[Trees, Trees], seat: int, size: int) -> tuple[Trees, Trees]:
    """Take a top pyramid, which uncovers the next size."""
    tops = list(trees[seat])
    tops[size - 1] -= 1
    if size < len(tops):
        tops[size] += 1
    return (Trees(*tops), trees[1]) if seat == 0 else (trees[0], Trees(*tops))


def _place(state: State, size: int, square: int) -> State:
    seat = state.turn % 2
    squares = list(state.board)
    below = squares[square]
    squares[square] = stack_of(seat, (*below.sizes, size) if below else (size,))
    board = tuple(squares)
    first, second = state.held
    held = (first, second | 1 << square) if seat else (first | 1 << square, second)
    state = State(board, held, _spend(state.trees, seat, size), state.scores, state.turn + 1)
    # These middles are all different and all the opponent's, so their order doesn't matter.
    for line in sandwiches(board, LINES_ENDING_ON[square]):
        state = _capture(state, line.middle)
    return state


def _rotate(state: State, size: int, coaster: str, angle: int) -> State:
    board = rotated(state.board, coaster, angle)
    trees = _spend(state.trees, state.turn % 2, size)
    state = State(board, held_squares(board), trees, state.scores, state.turn, coaster)
    return _settle(state, LINES_CROSSING[coaster])


def _choose(state: State, square: int) -> State:
    others = tuple(line for line in state.threats if line.middle != square)
    return _settle(_capture(state, square), others)


def _settle(state: State, lines: tuple[Line, ...]) -> State:
    """Ask for a choice if the sandwiches among `lines` threaten both seats; else end the turn."""
    if threats := sandwiches(state.board, lines):
        threatened = {line.middle for line in threats}
        victims = {state.held[1] >> square & 1 for square in threatened}
        if len(victims) > 1:
            return state._replace(threats=tuple(threats))
        for square in threatened:
            state = _capture(state, square)
    return State(state.board, state.held, state.trees, state.scores, state.turn + 1, state.locked)


def _capture(state: State, square: int) -> State:
    """Take the top pyramid of `square`, and score it for the other seat."""
    board, held, scores = list(state.board), list(state.held), list(state.scores)
    stack = board[square]
    assert stack is not None
    scores[1 - stack.seat] += stack.sizes[-1]
    if rest := stack.sizes[:-1]:
        board[square] = stack_of(stack.seat, rest)
    else:
        board[square] = None
        held[stack.seat] ^= 1 << square
    return State(tuple(board), (held[0], held[1]), state.trees, (scores[0], scores[1]), *state[4:])
