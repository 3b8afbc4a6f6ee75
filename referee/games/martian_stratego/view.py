"""What a seat sees of Martian Stratego, and the positions that fit it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

from pyramidarena.v1 import martian_stratego_pb2 as pb
from pyramidarena.v1.pyramid_pb2 import SIZE_MEDIUM, SIZE_SMALL
from referee.game import HIDDEN
from referee.games.joined import JoinedView
from referee.games.martian_stratego import position_text
from referee.games.martian_stratego.board import COLUMNS, PLACES
from referee.games.martian_stratego.rules import (
    COLOURS,
    MEDIUM,
    SMALL,
    MartianStratego,
    Nest,
    Pyramid,
    State,
)

_CODES = {
    HIDDEN: pb.MARTIAN_STRATEGO_COLOUR_UNSPECIFIED,
    "R": pb.MARTIAN_STRATEGO_COLOUR_RED,
    "Y": pb.MARTIAN_STRATEGO_COLOUR_YELLOW,
    "G": pb.MARTIAN_STRATEGO_COLOUR_GREEN,
    "B": pb.MARTIAN_STRATEGO_COLOUR_BLUE,
}
_LETTERS = {code: letter for letter, code in _CODES.items()}
_SIZES = {SMALL: SIZE_SMALL, MEDIUM: SIZE_MEDIUM}


class MartianStrategoView(JoinedView[State]):
    observation_type = pb.MartianStrategoObservation
    game: MartianStratego

    def encode(self, state: State, seat: int) -> bytes:
        parts = [
            _decision(self.game.mountains, bool(state.nests), state.mover, state.retreating),
            _captures(state.captured),
        ]
        for owner, nests in enumerate(state.nests):
            for nest in nests:
                colours = nest.colours if owner == seat else self.game.visible_colours(nest)
                parts.append(_nest(owner, nest.square, colours, nest.shown))
        parts.append(_quiet(state.quiet_turns, int(self.game.options["quiet_limit"])))
        return b"".join(parts)

    def imagine(
        self,
        observation: pb.MartianStrategoObservation,
        seat: int,
        history: Sequence[tuple[int, str]],
        random: Random,
    ) -> State:
        if observation.phase == pb.MARTIAN_STRATEGO_PHASE_SETUP:
            return self.game.start()
        nests: list[list[Nest]] = [[], []]
        for nest in observation.nests:
            small = _LETTERS[nest.fighting_colour] if nest.pyramids == 2 else ""
            colours = small + _LETTERS[nest.medium_colour]
            nests[nest.seat].append(Nest(nest.square, colours, nest.shown))
        captured: list[list[Pyramid]] = [[], []]
        for capture in observation.captures:
            captured[capture.captor].append(Pyramid(_LETTERS[capture.colour], capture.size))
        nests[1 - seat] = self._deal(nests[1 - seat], captured[seat], random)
        return State(
            nests=tuple(map(tuple, nests)),
            mover=observation.mover,
            captured=tuple(map(tuple, captured)),
            quiet_turns=observation.quiet_turns,
            retreating=observation.retreating or None,
        )

    def _deal(self, nests: list[Nest], lost: list[Pyramid], random: Random) -> list[Nest]:
        """Give each hidden pyramid a colour.

        An attack shows both of the colours that settle it, so play reveals nothing else: every
        way to deal out a size's unseen colours fits, and a shuffle makes them equally likely.
        """
        mediums = [nest.colours[-1] for nest in nests]
        mediums = _fill(mediums, [colour for colour, pips in lost if pips == MEDIUM], random)
        smalls = [nest.colours[:-1] for nest in nests]
        if self.game.scrambled:
            smalls = _fill(smalls, [colour for colour, pips in lost if pips == SMALL], random)
        else:
            smalls = [small and medium for small, medium in zip(smalls, mediums, strict=True)]
        return [
            Nest(nest.square, small + medium, nest.shown)
            for nest, small, medium in zip(nests, smalls, mediums, strict=True)
        ]

    def _position_fields(self, state: State, seat: int | None) -> list[str]:
        return position_text.fields(self.game, state, seat)

    def diagram(self, state: State) -> str:
        cells = dict.fromkeys(PLACES, ".")
        cells.update(zip(self.game.mountains, ("/0\\", "/1\\"), strict=True))
        for seat, nests in enumerate(state.nests):
            for square, colours, shown in nests:
                cells[square] = (colours.lower() if seat else colours) + "*" * shown
        lines = [
            f"{row}  " + "".join(cells.get(f"{column}{row}", "").center(4) for column in COLUMNS)
            for row in range(8, 0, -1)
        ]
        lines.append("   " + "".join(column.center(4) for column in COLUMNS))
        lines.append("RYGB: seat 0. rygb: seat 1. The first letter fights; * if it has been shown.")
        lines.append("/0\\ and /1\\ are the mountains.")
        taken = [" ".join(colour for colour, _ in own) or "nothing" for own in state.captured]
        lines.append(f"Captured: by seat 0 {taken[0]}; by seat 1 {taken[1]}.")
        lines.append(f"Quiet turns: {state.quiet_turns} of {self.game.options['quiet_limit']}.")
        if state.retreating:
            lines.append(f"The nest on {state.retreating} must retreat.")
        return "\n".join(line.rstrip() for line in lines)


def _fill(colours: list[str], lost: list[str], random: Random) -> list[str]:
    unseen = [colour for colour in COLOURS if colour not in colours and colour not in lost]
    random.shuffle(unseen)
    return [unseen.pop() if colour == HIDDEN else colour for colour in colours]


@cache
def _quiet(turns: int, limit: int) -> bytes:
    return pb.MartianStrategoObservation(quiet_turns=turns, quiet_limit=limit).SerializeToString()


@cache
def _nest(seat: int, square: str, colours: str, shown: bool) -> bytes:
    column, row = PLACES[square]
    nest = pb.MartianStrategoNest(
        seat=seat,
        square=square,
        column=column,
        row=row,
        pyramids=len(colours),
        fighting_colour=_CODES[colours[0]],
        medium_colour=_CODES[colours[-1]],
        shown=shown,
    )
    return pb.MartianStrategoObservation(nests=[nest]).SerializeToString()


@lru_cache(maxsize=1024)
def _captures(captured: tuple[tuple[Pyramid, ...], ...]) -> bytes:
    captures = [
        pb.MartianStrategoCapture(captor=seat, colour=_CODES[colour], size=_SIZES[pips])
        for seat, pyramids in enumerate(captured)
        for colour, pips in pyramids
    ]
    return pb.MartianStrategoObservation(captures=captures).SerializeToString()


@cache
def _decision(mountains: tuple[str, ...], begun: bool, mover: int, retreating: str | None) -> bytes:
    phase = pb.MARTIAN_STRATEGO_PHASE_TURN if begun else pb.MARTIAN_STRATEGO_PHASE_SETUP
    return pb.MartianStrategoObservation(
        phase=pb.MARTIAN_STRATEGO_PHASE_RETREAT if retreating else phase,
        mover=mover,
        mountains=mountains,
        retreating=retreating,
    ).SerializeToString()
