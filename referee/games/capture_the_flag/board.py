"""The hexagonal boards, and where each size of pyramid can reach on them.

A space is a number, and a set of spaces is an integer with those bits set. Rows lie on a slanted
grid with a spare column, so that one step in a direction is the same shift everywhere.
"""

from functools import cache, lru_cache
from string import ascii_lowercase


def spaces_in(spaces: int) -> list[int]:
    """The members of a bit set, in reading order."""
    members = []
    while spaces:
        last = spaces.bit_length() - 1
        members.append(last)
        spaces ^= 1 << last
    return members[::-1]


class Board:
    """A hexagon with `side` spaces along each edge."""

    def __init__(self, side: int) -> None:
        self.side = side
        self._width = 2 * side
        self.rows: list[range] = []
        """The spaces of each row, from the top."""
        for row in range(2 * side - 1):
            first = row * self._width + max(0, side - 1 - row)
            self.rows.append(range(first, first + 2 * side - 1 - abs(side - 1 - row)))
        self.names = {
            space: f"{letter}{place}"
            for letter, spaces in zip(ascii_lowercase, self.rows, strict=False)
            for place, space in enumerate(spaces, 1)
        }
        self.numbers = {name: space for space, name in self.names.items()}
        self.everywhere = sum(1 << space for space in self.names)
        self.neighbours = {space: self.spread(1 << space) for space in self.names}
        self._rays = {space: self._rays_from(space) for space in self.names}
        self._lines = {space: self._along_rays(space, 2 * side) for space in self.names}
        self._hops = {space: self._along_rays(space, 2) for space in self.names}

    def __reduce__(self) -> tuple[object, ...]:
        # Caches are keyed by the board, so a copy of a game must share it.
        return hexagon, (self.side,)

    def coordinates(self, space: int) -> tuple[int, int]:
        """Axial coordinates from the centre: q grows to the east, r to the south-east."""
        row, column = divmod(space, self._width)
        return column - self.side + 1, row - self.side + 1

    def distance(self, space: int, other: int) -> int:
        """The steps between two spaces, on an empty board."""
        (q, r), (other_q, other_r) = self.coordinates(space), self.coordinates(other)
        return max(abs(q - other_q), abs(r - other_r), abs(q + r - other_q - other_r))

    def spread(self, spaces: int) -> int:
        """All that neighbours one of `spaces`."""
        east, west = spaces << 1, spaces >> 1
        south, north = (spaces | west) << self._width, (spaces | east) >> self._width
        return (east | west | south | north) & self.everywhere

    def jumps(self, space: int, removed: int) -> int:
        """What a medium reaches: two spaces along a line, or more over nothing but removed ones."""
        if not removed & self.neighbours[space]:
            return self._hops[space]
        return self._hops[space] | _leaps(self, space, removed & self._lines[space])

    def walks(self, space: int, empty: int) -> int:
        """What a large reaches: up to three steps, all but the last onto `empty` spaces."""
        reach = self.neighbours[space]
        if reach & empty:
            reach |= self.spread(reach & empty)
            reach |= self.spread(reach & empty)
        return reach

    def in_line(self, space: int, other: int) -> bool:
        return bool(self._lines[space] >> other & 1)

    def _along_rays(self, space: int, steps: int) -> int:
        return sum(1 << other for ray in self._rays[space] for other in ray[:steps])

    def _rays_from(self, space: int) -> list[list[int]]:
        rays = []
        for step in (1, -1, self._width, -self._width, self._width - 1, 1 - self._width):
            ray = [space]
            while ray[-1] + step in self.names:
                ray.append(ray[-1] + step)
            rays.append(ray[1:])
        return rays


@lru_cache(maxsize=1 << 10)
def _leaps(board: Board, space: int, removed: int) -> int:
    """In each direction, the first space that has not been removed."""
    reach = 0
    for ray in board._rays[space]:
        for other in ray:
            if not removed >> other & 1:
                reach |= 1 << other
                break
    return reach


@cache
def hexagon(side: int) -> Board:
    """The board of this size, built on first use."""
    return Board(side)
