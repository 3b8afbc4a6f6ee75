"""Ambush as planes and numbers. Both seats see the board the same way up."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from pyramidarena.v1.ambush_pb2 import AmbushObservation, AmbushStack
from referee.encoding import Encoding, Planes
from referee.games.ambush.board import ANGLES, COASTERS, NUMBERS, PIPS, SQUARES, WIDTH
from referee.games.ambush.rules import TREES, TURNS

_OWNERS = ("own", "opposing")
_BOARD = (
    *(f"{owner} {what}" for owner in _OWNERS for what in ("stack", "strength", "top")),
    "second pyramid",
    "third pyramid",
    "height",
    "locked",
    "threatened",
    "threatening",
)
_LOCKED, _THREATENED, _THREATENING = map(_BOARD.index, ("locked", "threatened", "threatening"))
_COASTERS = {coaster: np.array(sorted(squares)) for coaster, squares in COASTERS.items()}
_EMPTY = np.zeros(_LOCKED, np.float32).tobytes()
_ALL_PIPS = TREES * sum(PIPS.values())


class AmbushEncoding(Encoding):
    version = 1
    highest = _ALL_PIPS / 3
    grid = (WIDTH, WIDTH)
    planes = (
        *_BOARD,
        *(f"{owner} {what}" for owner in _OWNERS for what in ("S left", "M left", "L left")),
        "own score",
        "opposing score",
        "turns",
        "second seat",
    )

    def words(self, side: int) -> Sequence[str]:
        # A coaster has as many rotations as squares, so each is numbered by one of them.
        rotations = {
            square: f"{size}:{coaster}{angle}"
            for coaster, squares in COASTERS.items()
            for square, (size, angle) in zip(sorted(squares), product(PIPS, ANGLES), strict=True)
        }
        return [
            *(f"{size}@{square}" for size in PIPS for square in SQUARES),
            *(rotations[square] for square in range(len(SQUARES))),
            *(f"x{square}" for square in SQUARES),
        ]

    def observe(self, observation: AmbushObservation, seat: int, chosen: Sequence[str]) -> Planes:
        own, other = observation.players[:: -1 if seat else 1]
        planes = self.blank(
            own.small_tops / TREES,
            own.medium_tops / TREES,
            own.large_tops / TREES,
            other.small_tops / TREES,
            other.medium_tops / TREES,
            other.large_tops / TREES,
            own.score / 10,
            other.score / 10,
            observation.turn / TURNS,
            seat,
        )
        squares = planes.reshape(len(planes), -1)
        stacks = [_EMPTY] * len(SQUARES)
        for stack in observation.stacks[:]:  # a slice is quicker to walk
            square, values = _stack(stack.SerializeToString(), seat)
            stacks[square] = values
        squares[:_LOCKED] = np.frombuffer(b"".join(stacks), np.float32).reshape(-1, _LOCKED).T
        if coaster := observation.locked_coaster:
            squares[_LOCKED][_COASTERS[coaster]] = 1
        for threat in observation.threats[:]:
            squares[_THREATENED, NUMBERS[threat.middle]] = 1
            squares[_THREATENING, [NUMBERS[end] for end in threat.ends]] = 1
        return planes


@lru_cache(maxsize=16_384)
def _stack(encoded: bytes, seat: int) -> tuple[int, bytes]:
    """A stack's square, and what it puts there in each of the planes before `locked`.

    It is given encoded, since that is quicker than reading its fields.
    """
    stack = AmbushStack.FromString(encoded)
    third, second, top = (0, 0, *stack.pyramids)[-3:]
    owned, unowned = (1, stack.strength / 3, top / 3), (0, 0, 0)
    owners = owned + unowned if stack.seat == seat else unowned + owned
    values = [*owners, second / 3, third / 3, len(stack.pyramids) / 3]
    return NUMBERS[stack.square], np.array(values, np.float32).tobytes()
