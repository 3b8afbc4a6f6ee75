"""Infiltrate as planes and numbers. Seat 1's board is turned round, so each has row 0 as home."""

from collections.abc import Iterable, Sequence
from itertools import product

from pyramidarena.v1 import infiltrate_pb2 as pb
from referee.encoding import Encoding, Planes
from referee.games.infiltrate.board import INDEX, SIDE, SQUARES
from referee.games.infiltrate.rules import MOST_OF_A_SIZE, PASS, PIPS

_KINDS = [f"{owner} {size}" for owner in ("own", "opposing") for size in PIPS]
_LEVELS = ("top", "second", "third")
_HEIGHT = len(_LEVELS) * len(_KINDS)
_MOVED = _HEIGHT + 1
# Two that were deployed, under all the larges of both armies.
_TALLEST = 2 + 2 * MOST_OF_A_SIZE
_DIRECTIONS = [(north, east) for north, east in product((-1, 0, 1), repeat=2) if north or east]


class InfiltrateEncoding(Encoding):
    version = 1
    grid = (SIDE, SIDE)
    planes = (
        *(f"{level} {kind}" for level in _LEVELS for kind in _KINDS),
        "height",
        "moved",
        *(f"reserve {kind}" for kind in _KINDS),
        *(f"choosing {size}" for size in PIPS),
        "deploying",
        "own turn",
        "turns",
    )

    def words(self, side: int) -> Sequence[str]:
        squares = {divmod(_seen(square, side), SIDE): name for name, square in INDEX.items()}
        moves = [
            f"{squares[row, column]}-{target}"
            if (target := squares.get((row + north, column + east)))
            else ""
            for north, east in _DIRECTIONS
            for row, column in sorted(squares)
        ]
        return [
            *moves,
            *(f"{size}@{squares[0, column]}" for size in PIPS for column in range(SIDE)),
            *(f"{count} {size}" for size in PIPS for count in range(MOST_OF_A_SIZE + 1)),
            PASS,
        ]

    def observe(
        self, observation: pb.InfiltrateObservation, seat: int, chosen: Sequence[str]
    ) -> Planes:
        reserves = [0] * len(_KINDS)
        reserves[: len(chosen)] = [int(word[0]) for word in chosen]
        for pyramid in observation.reserves[:]:
            reserves[_kind(pyramid, seat)] += 1
        choosing = observation.phase == pb.INFILTRATE_PHASE_ARMY
        planes = self.blank(
            *(count / MOST_OF_A_SIZE for count in reserves),
            *(choosing and len(chosen) == step for step in range(len(PIPS))),
            observation.phase == pb.INFILTRATE_PHASE_DEPLOY,
            choosing or observation.mover == seat,
            observation.turns / observation.turn_limit,
        )
        squares = planes.reshape(len(planes), -1)
        for stack in observation.stacks[:]:
            square, pyramids = _seen(INDEX[stack.square], seat), stack.pyramids[::-1]
            squares[_HEIGHT, square] = len(pyramids) / _TALLEST
            for level, pyramid in enumerate(pyramids[: len(_LEVELS)]):
                squares[level * len(_KINDS) + _kind(pyramid, seat), square] = 1
        if observation.moved:
            squares[_MOVED, _seen(INDEX[observation.moved], seat)] = 1
        return planes

    def split(self, action: str) -> Sequence[str]:
        if set(action) <= set(PIPS):
            return [f"{action.count(size)} {size}" for size in PIPS]
        return (action,)

    def next_words(
        self,
        observation: pb.InfiltrateObservation,
        seat: int,
        legal: Sequence[str],
        chosen: Sequence[str],
    ) -> Iterable[str]:
        if observation.phase != pb.INFILTRATE_PHASE_ARMY:
            return legal
        done = len(chosen)
        return {words[done] for words in map(self.split, legal) if words[:done] == list(chosen)}

    def join(self, observation: pb.InfiltrateObservation, chosen: Sequence[str]) -> str | None:
        if observation.phase != pb.INFILTRATE_PHASE_ARMY:
            return chosen[0]
        if len(chosen) < len(PIPS):
            return None
        return "".join(size * int(count) for count, size in map(str.split, chosen))


def _seen(square: int, seat: int) -> int:
    return len(SQUARES) - 1 - square if seat else square


def _kind(pyramid: pb.InfiltratePyramid, seat: int) -> int:
    """Its place in `_KINDS`."""
    return len(PIPS) * (pyramid.seat != seat) + pyramid.size - 1
