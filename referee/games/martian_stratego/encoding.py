"""Martian Stratego as planes and numbers. Seat 1's board is turned round, so row 0 is home."""

from collections.abc import Iterable, Sequence
from itertools import product

from pyramidarena.v1 import martian_stratego_pb2 as pb
from referee.encoding import Encoding, Planes
from referee.games.martian_stratego.board import HOMES, PLACES
from referee.games.martian_stratego.rules import COLOURS, MartianStratego

_SIDE = 8
_OWNERS = ("own", "opposing")
_OF_A_SEAT = (
    "nest",
    *(f"fighting {colour}" for colour in COLOURS),
    *(f"medium {colour}" for colour in COLOURS),
    "small",
    "shown",
    "mountain",
)
_NEST, _FIGHTING, _MEDIUM, _SMALL, _SHOWN, _MOUNTAIN = map(
    _OF_A_SEAT.index, ("nest", "fighting R", "medium R", "small", "shown", "mountain")
)
_RETREATING = len(_OWNERS) * len(_OF_A_SEAT)
_NEXT = _RETREATING + 1

_DIAGONALS = list(product((-1, 1), repeat=2))
# Wherever a chain of jumps, each of two rows and two columns, can end.
_JUMPS = [
    (north, east)
    for north, east in product(range(2 - _SIDE, _SIDE, 2), repeat=2)
    if (north or east) and (north + east) % 4 == 0
]
_CELLS = (
    {square: (row, column) for square, (column, row) in PLACES.items()},
    {square: (_SIDE - 1 - row, _SIDE - 1 - column) for square, (column, row) in PLACES.items()},
)


class MartianStrategoEncoding(Encoding):
    version = 1
    game: MartianStratego
    grid = (_SIDE, _SIDE)
    planes = (
        *(f"{owner} {what}" for owner in _OWNERS for what in _OF_A_SEAT),
        "retreating",
        "next to colour",
        *(
            f"{owner} lost {size} {colour}"
            for owner, size, colour in product(_OWNERS, "SM", COLOURS)
        ),
        "setup",
        "own turn",
        "quiet turns",
    )

    def words(self, side: int) -> Sequence[str]:
        squares = {cell: square for square, cell in _CELLS[side].items()}
        kinds = [*product("-x", _DIAGONALS), *product("-", _JUMPS)]
        moves = [
            f"{squares[row, column]}{sign}{target}"
            if (target := squares.get((row + north, column + east)))
            else ""
            for sign, (north, east) in kinds
            for row, column in product(range(_SIDE), repeat=2)
        ]
        return [*moves, *COLOURS]

    def observe(
        self, observation: pb.MartianStrategoObservation, seat: int, chosen: Sequence[str]
    ) -> Planes:
        lost = [0] * (len(_OWNERS) * 2 * len(COLOURS))
        for capture in observation.captures[:]:
            kind = 2 * (capture.captor == seat) + capture.size - 1
            lost[kind * len(COLOURS) + capture.colour - 1] = 1
        setup = observation.phase == pb.MARTIAN_STRATEGO_PHASE_SETUP
        planes = self.blank(
            *lost,
            setup,
            setup or observation.mover == seat,
            observation.quiet_turns / observation.quiet_limit,
        )
        cells = _CELLS[seat]
        for owner, mountain in enumerate(observation.mountains):
            planes[(owner != seat) * len(_OF_A_SEAT) + _MOUNTAIN, *cells[mountain]] = 1
        for nest in observation.nests[:]:
            square = planes[(nest.seat != seat) * len(_OF_A_SEAT) :, *cells[nest.square]]
            square[_NEST], square[_SMALL], square[_SHOWN] = 1, nest.pyramids == 2, nest.shown
            # Colours count from 1, in the order of `COLOURS`; 0 is one that the seat can't see.
            for first, colour in (_FIGHTING, nest.fighting_colour), (_MEDIUM, nest.medium_colour):
                if colour:
                    square[first + colour - 1] = 1
        if observation.retreating:
            planes[_RETREATING, *cells[observation.retreating]] = 1
        if setup:
            self._show_setup(planes, seat, chosen)
        return planes

    def split(self, action: str) -> Sequence[str]:
        return tuple(action.replace("/", "")) if action[0] in COLOURS else (action,)

    def next_words(
        self,
        observation: pb.MartianStrategoObservation,
        seat: int,
        legal: Sequence[str],
        chosen: Sequence[str],
    ) -> Iterable[str]:
        if observation.phase != pb.MARTIAN_STRATEGO_PHASE_SETUP:
            return legal
        of_this_size = chosen if len(chosen) < len(COLOURS) else chosen[len(COLOURS) :]
        return set(COLOURS).difference(of_this_size)

    def join(self, observation: pb.MartianStrategoObservation, chosen: Sequence[str]) -> str | None:
        if observation.phase != pb.MARTIAN_STRATEGO_PHASE_SETUP:
            return chosen[0]
        smalls, mediums = "".join(chosen[: len(COLOURS)]), "".join(chosen[len(COLOURS) :])
        if self.game.scrambled:
            return f"{smalls}/{mediums}" if len(mediums) == len(COLOURS) else None
        return smalls if len(smalls) == len(COLOURS) else None

    def _show_setup(self, planes: Planes, seat: int, chosen: Sequence[str]) -> None:
        homes = [_CELLS[seat][square] for square in HOMES[seat]]
        for step, colour in enumerate(chosen):
            first = _FIGHTING if step < len(homes) else _MEDIUM
            planes[first + COLOURS.index(colour), *homes[step % len(homes)]] = 1
        planes[_NEXT, *homes[len(chosen) % len(homes)]] = 1
