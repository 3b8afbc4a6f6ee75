"""What a seat sees of Infiltrate: everything."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random

from pyramidarena.v1 import infiltrate_pb2 as pb
from pyramidarena.v1.pyramid_pb2 import SIZE_LARGE, SIZE_MEDIUM, SIZE_SMALL
from referee.games.infiltrate import position_text
from referee.games.infiltrate.board import INDEX, SIDE, SQUARES
from referee.games.infiltrate.rules import PIPS, Phase, Pyramid, State
from referee.games.joined import JoinedView

_PHASES: dict[Phase, pb.InfiltratePhase] = {
    "army": pb.INFILTRATE_PHASE_ARMY,
    "deploy": pb.INFILTRATE_PHASE_DEPLOY,
    "move": pb.INFILTRATE_PHASE_MOVE,
}
_PHASE_NAMES = {number: name for name, number in _PHASES.items()}
_SIZES = {1: SIZE_SMALL, 2: SIZE_MEDIUM, 3: SIZE_LARGE}
_LETTERS = {pips: letter for letter, pips in PIPS.items()}


class InfiltrateView(JoinedView[State]):
    observation_type = pb.InfiltrateObservation

    def encode(self, state: State, seat: int) -> bytes:
        parts = [_stack(square, stack) for square, stack in enumerate(state.board) if stack]
        parts.append(_decision(state.phase, state.mover, state.reserves, state.moved))
        parts.append(_turns(state.turns, int(self.game.options["turn_limit"])))
        return b"".join(parts)

    def imagine(
        self,
        observation: pb.InfiltrateObservation,
        seat: int,
        history: Sequence[tuple[int, str]],
        random: Random,
    ) -> State:
        board: list[tuple[Pyramid, ...]] = [()] * len(SQUARES)
        for stack in observation.stacks:
            board[INDEX[stack.square]] = tuple(Pyramid(p.seat, p.size) for p in stack.pyramids)
        reserves = ["", ""]
        for pyramid in observation.reserves:
            reserves[pyramid.seat] += _LETTERS[pyramid.size]
        return State(
            phase=_PHASE_NAMES[observation.phase],
            mover=observation.mover,
            board=tuple(board),
            reserves=tuple(reserves),
            moved=INDEX.get(observation.moved),
            turns=observation.turns,
        )

    def _position_fields(self, state: State, seat: int | None) -> list[str]:
        return position_text.fields(state)

    def diagram(self, state: State) -> str:
        cells = [_spell(stack) or "." for stack in state.board]
        width = max(2, *map(len, cells))
        rows = [[str(row + 1), *cells[row * SIDE : (row + 1) * SIDE]] for row in range(SIDE)]
        lines = [
            " ".join(cell.ljust(width) for cell in row).rstrip()
            for row in [*reversed(rows), ["", *"abcdef"]]
        ]
        lines.append("SML: seat 0, bound for row 6. sml: seat 1, for row 1. Stacks read upwards.")
        if state.phase == "deploy":
            left = [reserve or "nothing" for reserve in state.reserves]
            lines.append(f"To deploy: seat 0 {left[0]}, seat 1 {left[1]}.")
        elif state.phase == "move":
            lines.append(f"Turns played: {state.turns} of {self.game.options['turn_limit']}.")
        if state.moved is not None:
            lines.append(f"The pyramid on {SQUARES[state.moved]} has moved this turn.")
        return "\n".join(lines)


def _spell(stack: Iterable[Pyramid]) -> str:
    return "".join(_LETTERS[pips].lower() if seat else _LETTERS[pips] for seat, pips in stack)


@lru_cache(maxsize=1024)
def _turns(turns: int, limit: int) -> bytes:
    return pb.InfiltrateObservation(turns=turns, turn_limit=limit).SerializeToString()


@lru_cache(maxsize=4096)
def _stack(square: int, stack: tuple[Pyramid, ...]) -> bytes:
    row, column = divmod(square, SIDE)
    pyramids = [pb.InfiltratePyramid(seat=seat, size=_SIZES[pips]) for seat, pips in stack]
    message = pb.InfiltrateStack(
        square=SQUARES[square], column=column, row=row, pyramids=pyramids, top=pyramids[-1]
    )
    return pb.InfiltrateObservation(stacks=[message]).SerializeToString()


@lru_cache(maxsize=4096)
def _decision(phase: Phase, mover: int, reserves: tuple[str, ...], moved: int | None) -> bytes:
    return pb.InfiltrateObservation(
        phase=_PHASES[phase],
        mover=mover,
        reserves=[
            pb.InfiltratePyramid(seat=seat, size=_SIZES[PIPS[letter]])
            for seat, reserve in enumerate(reserves)
            for letter in reserve
        ],
        moved="" if moved is None else SQUARES[moved],
    ).SerializeToString()
