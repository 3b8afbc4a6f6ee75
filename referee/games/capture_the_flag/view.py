"""What a seat sees of Capture the Flag: everything."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from random import Random

from pyramidarena.v1.capture_the_flag_pb2 import CaptureTheFlagObservation, CaptureTheFlagPlayer
from referee.games.capture_the_flag import position_text
from referee.games.capture_the_flag.board import Board, spaces_in
from referee.games.capture_the_flag.rules import (
    LARGE,
    MEDIUM,
    SMALL,
    CaptureTheFlag,
    Pyramid,
    State,
    held_spaces,
)
from referee.games.joined import JoinedView
from referee.wire import sized_key

MARKS = ("123", "oxX", "ivV")
"""By seat, how a diagram shows its small, medium and large."""


class CaptureTheFlagView(JoinedView[State]):
    observation_type = CaptureTheFlagObservation
    game: CaptureTheFlag

    def encode(self, state: State, seat: int) -> bytes:
        board = self.game.board
        parts: list[bytes] = []
        pyramid = _pyramids(board).__getitem__
        for home, army in zip(self.game.homes, state.armies, strict=True):
            player = _home(board, home) + b"".join(map(pyramid, army))
            parts += sized_key(CaptureTheFlagObservation.PLAYERS_FIELD_NUMBER, len(player)), player
        parts.append(_terrain(board, state.removed, state.out))
        parts.append(_turn(state.seat, state.removing, state.quiet))
        return b"".join(parts)

    def imagine(
        self,
        observation: CaptureTheFlagObservation,
        seat: int,
        history: Sequence[tuple[int, str]],
        random: Random,
    ) -> State:
        numbers = self.game.board.numbers
        armies = tuple(
            tuple(Pyramid(numbers[pyramid.space], pyramid.size) for pyramid in player.pyramids)
            for player in observation.players
        )
        return State(
            armies=armies,
            held=held_spaces(armies),
            removed=sum(1 << numbers[name] for name in observation.removed),
            seat=observation.seat_to_act,
            quiet=observation.quiet_turns,
            removing=observation.must_remove,
            out=tuple(observation.out),
        )

    def _position_fields(self, state: State, seat: int | None) -> list[str]:
        return position_text.fields(self.game, state)

    def diagram(self, state: State) -> str:
        board = self.game.board
        marks = dict.fromkeys(self.game.homes, "*") | dict.fromkeys(spaces_in(state.removed), "#")
        for seat, army in enumerate(state.armies):
            marks |= {space: MARKS[seat][size - 1] for space, size in army}
        lines = []
        for row in board.rows:
            indent = " " * (2 * board.side - len(row))
            cells = " ".join(marks.get(space, ".") for space in row)
            lines.append(f"{board.names[row[0]][0]} {indent}{cells}")
        lines.append("Places count from 1 at the left. # is removed, * an empty home.")
        for seat, home in enumerate(self.game.homes):
            status = "out" if seat in state.out else f"home {board.names[home]}"
            lines.append(f"Seat {seat}: S M L are {' '.join(MARKS[seat])}; {status}.")
        lines.append(f"Turns without a capture: {state.quiet} of {self.game.quiet_limit}.")
        if state.removing:
            lines.append(f"Seat {state.seat} must remove a space.")
        return "\n".join(lines)


@cache
def _home(board: Board, home: int) -> bytes:
    q, r = board.coordinates(home)
    return CaptureTheFlagPlayer(home=board.names[home], home_q=q, home_r=r).SerializeToString()


@cache
def _pyramids(board: Board) -> dict[Pyramid, bytes]:
    """The part of a player for each pyramid that there can be."""
    parts = {}
    for space, size in product(board.names, (SMALL, MEDIUM, LARGE)):
        q, r = board.coordinates(space)
        part = CaptureTheFlagPlayer()
        part.pyramids.add(space=board.names[space], size=size, q=q, r=r)
        parts[Pyramid(space, size)] = part.SerializeToString()
    return parts


@lru_cache(maxsize=256)
def _terrain(board: Board, removed: int, out: tuple[int, ...]) -> bytes:
    names = [board.names[space] for space in spaces_in(removed)]
    return CaptureTheFlagObservation(side=board.side, removed=names, out=out).SerializeToString()


@lru_cache(maxsize=1024)
def _turn(seat: int, removing: bool, quiet: int) -> bytes:
    part = CaptureTheFlagObservation(seat_to_act=seat, must_remove=removing, quiet_turns=quiet)
    return part.SerializeToString()
