"""The dark squares of a chessboard, by name, and the diagonals between them."""

from typing import NamedTuple

COLUMNS = "abcdefgh"

PLACES = {
    f"{letter}{row + 1}": (column, row)
    for row in range(8)
    for column, letter in enumerate(COLUMNS)
    if (column + row) % 2 == 0
}
"""Each dark square's column and row, counted from 0."""

HOMES = (("a1", "c1", "e1", "g1"), ("b8", "d8", "f8", "h8"))
"""Where each seat's nests begin, from west to east."""

MOUNTAINS = {"flanks": ("f4", "c5"), "centre": ("e5", "d4")}
"""Each seat's mountain, for each value of the option."""


class Diagonal(NamedTuple):
    """One way out of a square."""

    neighbour: str
    beyond: str | None
    """Where a jump over the neighbour lands; None at the edge."""
    step: str
    attack: str


def _diagonals(square: str) -> tuple[Diagonal, ...]:
    column, row = PLACES[square]
    diagonals = []
    for east, north in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
        if neighbour := _NAMES.get((column + east, row + north)):
            beyond = _NAMES.get((column + 2 * east, row + 2 * north))
            diagonals.append(
                Diagonal(neighbour, beyond, f"{square}-{neighbour}", f"{square}x{neighbour}")
            )
    return tuple(diagonals)


_NAMES = {place: name for name, place in PLACES.items()}

DIAGONALS = {square: _diagonals(square) for square in PLACES}


def is_nearer_home(seat: int, origin: str, target: str) -> bool:
    """Whether a move from `origin` to `target` is a retreat for `seat`."""
    rows = PLACES[target][1] - PLACES[origin][1]
    return rows > 0 if seat else rows < 0
