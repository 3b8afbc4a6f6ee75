"""The 6×6 board, and the lines along which pyramids move. Squares count from a1 to f6 by rows."""

from typing import NamedTuple

SIDE = 6

SQUARES = tuple(f"{column}{row}" for row in "123456" for column in "abcdef")
"""The name of each square."""

INDEX = {name: square for square, name in enumerate(SQUARES)}

HOME_ROWS = (range(SIDE), range(SIDE * (SIDE - 1), SIDE * SIDE))
"""The squares of each seat's home row."""


class Step(NamedTuple):
    """The way from one square to a neighbour."""

    action: str
    origin: int
    target: int
    gap: tuple[int, int] | None
    """The two squares that a diagonal step passes between."""
    onward: "Step | None"
    """The next step in the same direction, which a pushed pyramid takes; None at the edge."""


def _step(origin: int, east: int, north: int) -> Step | None:
    row, column = divmod(origin, SIDE)
    if not (0 <= column + east < SIDE and 0 <= row + north < SIDE):
        return None
    target = origin + east + north * SIDE
    gap = (origin + east, origin + north * SIDE) if east and north else None
    action = f"{SQUARES[origin]}-{SQUARES[target]}"
    return Step(action, origin, target, gap, _step(target, east, north))


_DIRECTIONS = [(east, north) for north in (-1, 0, 1) for east in (-1, 0, 1) if east or north]

STEPS_FROM = tuple(
    tuple(step for direction in _DIRECTIONS if (step := _step(origin, *direction)))
    for origin in range(SIDE * SIDE)
)

STEPS = {step.action: step for steps in STEPS_FROM for step in steps}
