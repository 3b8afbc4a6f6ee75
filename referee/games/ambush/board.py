"""Ambush's squares, coasters and stacks. Squares are numbered: a1 is 0, b1 is 1, f6 is 35."""

from __future__ import annotations

from functools import cache
from operator import itemgetter
from typing import NamedTuple

WIDTH = 6
SQUARES = tuple(column + row for row in "123456" for column in "abcdef")
NUMBERS = {name: square for square, name in enumerate(SQUARES)}
PIPS = {"S": 1, "M": 2, "L": 3}
LETTERS = {pips: letter for letter, pips in PIPS.items()}
ANGLES = (90, 180, 270)

_CENTRES = {"sw": NUMBERS["b2"], "se": NUMBERS["e2"], "nw": NUMBERS["b5"], "ne": NUMBERS["e5"]}
_AROUND = [(east, north) for north in (-1, 0, 1) for east in (-1, 0, 1)]

COASTERS = {
    coaster: frozenset(centre + east + north * WIDTH for east, north in _AROUND)
    for coaster, centre in _CENTRES.items()
}


class Stack(NamedTuple):
    """The pyramids on one square. They all belong to one seat."""

    seat: int
    sizes: tuple[int, ...]
    """In pips, from the bottom up."""
    strength: int


Board = tuple[Stack | None, ...]


class Line(NamedTuple):
    """Three neighbouring squares in a row, column or diagonal."""

    end: int
    middle: int
    other_end: int


@cache
def stack_of(seat: int, sizes: tuple[int, ...]) -> Stack:
    """A stack with its strength: the pips of the pyramids that have no larger one above them."""
    visible = [size for height, size in enumerate(sizes) if size == max(sizes[height:])]
    return Stack(seat, sizes, sum(visible))


def sandwiches(board: Board, lines: tuple[Line, ...]) -> list[Line]:
    """Those of `lines` whose ends are one seat's, and outweigh the other's stack in the middle."""
    found = []
    for line in lines:
        if (middle := board[line.middle]) is None:
            continue
        end, other_end = board[line.end], board[line.other_end]
        if (
            end is not None
            and other_end is not None
            and end.seat == other_end.seat != middle.seat
            and end.strength + other_end.strength > middle.strength
        ):
            found.append(line)
    return found


def _lines() -> list[Line]:
    lines = []
    for middle in range(len(SQUARES)):
        row, column = divmod(middle, WIDTH)
        for east, north in ((1, 0), (-1, 1), (0, 1), (1, 1)):
            if abs(east) <= column < WIDTH - abs(east) and north <= row < WIDTH - north:
                step = east + north * WIDTH
                lines.append(Line(middle - step, middle, middle + step))
    return lines


LINES = _lines()
LINES_ENDING_ON = tuple(
    tuple(line for line in LINES if square in (line.end, line.other_end))
    for square in range(len(SQUARES))
)
LINES_CROSSING = {
    coaster: tuple(line for line in LINES if 0 < len(squares.intersection(line)) < len(line))
    for coaster, squares in COASTERS.items()
}
"""By coaster, the lines that have a square on it and a square off it."""


def rotated(board: Board, coaster: str, angle: int) -> Board:
    """`board` with one coaster turned clockwise."""
    turned: Board = _rotation(coaster, angle)(board)
    return turned


@cache
def _rotation(coaster: str, angle: int) -> itemgetter[tuple[int, ...]]:
    centre = _CENTRES[coaster]
    sources = list(range(len(SQUARES)))
    for east, north in _AROUND:
        source = centre + east + north * WIDTH
        for _ in range(angle // 90):
            east, north = north, -east
        sources[centre + east + north * WIDTH] = source
    return itemgetter(*sources)
