"""Capture the Flag as planes and numbers. The board is turned to put a seat's home in the west."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from pyramidarena.v1.capture_the_flag_pb2 import CaptureTheFlagObservation
from referee.encoding import Encoding, Planes
from referee.games.capture_the_flag.rules import CaptureTheFlag

_OF_A_SEAT = ("home", "S", "M", "L")
_LONGEST_WALK = 3


class CaptureTheFlagEncoding(Encoding):
    version = 1
    game: CaptureTheFlag

    def __init__(self, game: CaptureTheFlag) -> None:
        super().__init__(game)
        width = 2 * game.board.side - 1
        self.grid = (width, width)
        owners = ("own", "opposing") if game.seats == 2 else ("own", "next", "last")
        self.planes = (
            *(f"{owner} {what}" for owner in owners for what in _OF_A_SEAT),
            "on the board",
            "removing",
            "own turn",
            "quiet turns",
        )
        self._cells = [self._cells_seen_by(seat) for seat in range(game.seats)]
        self._spaces = [np.array(list(cells.values())) for cells in self._cells]

    def words(self, side: int) -> Sequence[str]:
        width, _ = self.grid
        spaces = {divmod(cell, width): name for name, cell in self._cells[side].items()}
        cells = list(product(range(width), repeat=2))
        moves = [
            f"{spaces[row, column]}-{spaces[row + down, column + right]}"
            if (row, column) in spaces and (row + down, column + right) in spaces
            else ""
            for down, right in product(range(1 - width, width), repeat=2)
            if _is_a_move(down, right, width)
            for row, column in cells
        ]
        return [
            *moves,
            *(f"x{spaces[cell]}" if cell in spaces else "" for cell in cells),
            *(f"{spaces[cell]}=M" if cell in spaces else "" for cell in cells),
        ]

    def observe(
        self, observation: CaptureTheFlagObservation, seat: int, chosen: Sequence[str]
    ) -> Planes:
        planes = self.blank(
            observation.must_remove,
            observation.seat_to_act == seat,
            observation.quiet_turns / self.game.quiet_limit,
        )
        flat, cells, seats = planes.reshape(len(planes), -1), self._cells[seat], self.game.seats
        for owner, player in enumerate(observation.players):
            first = (owner - seat) % seats * len(_OF_A_SEAT)
            flat[first, cells[player.home]] = owner not in observation.out
            for pyramid in player.pyramids[:]:
                flat[first + pyramid.size, cells[pyramid.space]] = 1
        board = flat[seats * len(_OF_A_SEAT)]
        board[self._spaces[seat]] = 1
        board[[cells[name] for name in observation.removed[:]]] = 0
        return planes

    def _cells_seen_by(self, seat: int) -> dict[str, int]:
        """For each space, its place in a plane that is read row by row."""
        board, cells = self.game.board, {}
        for space, name in board.names.items():
            q, r = board.coordinates(space)
            for _ in range(6 * seat // self.game.seats):
                q, r = q + r, -q  # a sixth of a turn, anticlockwise
            cells[name] = (r + board.side - 1) * self.grid[1] + q + board.side - 1
        return cells


def _is_a_move(down: int, right: int, width: int) -> bool:
    """Whether some pyramid could go so far: by a walk, or by a leap along a line."""
    axes = abs(down), abs(right), abs(down + right)
    return 0 < max(axes) <= (width - 1 if 0 in axes else _LONGEST_WALK)
