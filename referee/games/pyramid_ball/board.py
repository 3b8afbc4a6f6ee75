"""The field and the six pyramids. Squares go by name, from `a1` in the south-west to `g8`."""

__all__ = [
    "COLUMNS",
    "COORDINATES",
    "OFF_BOARD",
    "PYRAMIDS",
    "ROWS",
    "SIZES",
    "SQUARES",
    "TARGET",
    "TEAMS",
    "interceptor",
]

COLUMNS = "abcdefg"
ROWS = "12345678"
SIZES = "SML"

PYRAMIDS = ("0S", "0M", "0L", "1S", "1M", "1L")
"""Each pyramid's seat and size. Its place here is its number, so `number // 3` is its seat."""

TEAMS = ((0, 1, 2), (3, 4, 5))
"""By seat, the numbers of its small, medium and large."""

SOUTH_START = ("f3", "d4", "b3")
NORTH_START = ("f6", "d5", "b6")

OFF_BOARD = "off"

COORDINATES = {
    column + row: (x, y) for y, row in enumerate(ROWS) for x, column in enumerate(COLUMNS)
}
"""Each square's column and row, counted from 0."""

SQUARES = {place: square for square, place in COORDINATES.items()}
"""The square at a column and row."""

_COMPASS = {"n": (0, 1), "e": (1, 0), "s": (0, -1), "w": (-1, 0), ".": (0, 0)}

TARGET = {
    square: {
        command: SQUARES.get((x + east, y + north), OFF_BOARD)
        for command, (east, north) in _COMPASS.items()
    }
    for square, (x, y) in COORDINATES.items()
}
"""Where a command leads: `TARGET["d4"]["n"]` is `"d5"`, and past an edge is `OFF_BOARD`."""


def interceptor(thrower: str, receiver: str, defenders: tuple[str, ...]) -> str | None:
    """Which of the squares in `defenders` intercepts a pass between two squares, if any."""
    from_x, from_y = COORDINATES[thrower]
    to_x, to_y = COORDINATES[receiver]
    east, north = to_x - from_x, to_y - from_y
    in_the_way = []
    for square in defenders:
        x, y = COORDINATES[square]
        between = (x - from_x) * (x - to_x) <= 0 and (y - from_y) * (y - to_y) <= 0
        # The cross product measures how far the centre is from the line. Equality is a corner.
        aside = abs(east * (y - from_y) - north * (x - from_x))
        if between and 2 * aside < abs(east) + abs(north):
            in_the_way.append((abs(x - from_x) + abs(y - from_y), square))
    return min(in_the_way)[1] if in_the_way else None
