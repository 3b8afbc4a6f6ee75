"""What a seat sees of Ambush: everything."""

from collections.abc import Sequence
from functools import cache
from itertools import compress
from random import Random

from pyramidarena.v1.ambush_pb2 import AmbushObservation
from referee.games.ambush import position_text
from referee.games.ambush.board import LETTERS, NUMBERS, SQUARES, WIDTH, Line, Stack, stack_of
from referee.games.ambush.rules import (
    TURNS,
    State,
    Trees,
    held_squares,
    placements_on,
    rotations,
    top_letters,
)
from referee.games.joined import JoinedView
from referee.wire import encoded_actions


class AmbushView(JoinedView[State]):
    observation_type = AmbushObservation

    def encode(self, state: State, seat: int) -> bytes:
        board = state.board
        parts = list(map(dict.__getitem__, compress(_STACKS_ON, board), filter(None, board)))
        parts += map(_player, state.trees, state.scores)
        parts.append(_turn(state.turn, state.locked))
        if state.threats:
            parts += map(_threat, state.threats)
        return b"".join(parts)

    def encode_actions(self, state: State, seat: int) -> bytes | None:
        if state.threats:
            return None
        tops = top_letters(state.trees[seat])
        rows, closed = _placements(tops), state.held[1 - seat]
        parts = (
            rows[0][closed & 63],
            rows[1][closed >> 6 & 63],
            rows[2][closed >> 12 & 63],
            rows[3][closed >> 18 & 63],
            rows[4][closed >> 24 & 63],
            rows[5][closed >> 30],
            _rotations(tops, state.locked),
        )
        return b"".join(parts)

    def imagine(
        self,
        observation: AmbushObservation,
        seat: int,
        history: Sequence[tuple[int, str]],
        random: Random,
    ) -> State:
        squares: list[Stack | None] = [None] * len(SQUARES)
        for stack in observation.stacks:
            squares[NUMBERS[stack.square]] = stack_of(stack.seat, tuple(stack.pyramids))
        board = tuple(squares)
        players = observation.players
        first, second = (Trees(p.small_tops, p.medium_tops, p.large_tops) for p in players)
        return State(
            board=board,
            held=held_squares(board),
            trees=(first, second),
            scores=(players[0].score, players[1].score),
            turn=observation.turn,
            locked=observation.locked_coaster or None,
            threats=tuple(
                Line(NUMBERS[threat.ends[0]], NUMBERS[threat.middle], NUMBERS[threat.ends[1]])
                for threat in observation.threats
            ),
        )

    def _position_fields(self, state: State, seat: int | None) -> list[str]:
        return position_text.fields(state)

    def diagram(self, state: State) -> str:
        lines = [*_grid(state), "Stacks read from the bottom up. Seat 0: S M L. Seat 1: s m l."]
        for seat, trees in enumerate(state.trees):
            tops = ", ".join(f"{count} {LETTERS[size]}" for size, count in enumerate(trees, 1))
            lines.append(f"Seat {seat}: score {state.scores[seat]}; tops of trees {tops}.")
        lines.append(f"Turns played: {state.turn} of {TURNS}.")
        if state.locked:
            lines.append(f"Just turned: {state.locked}.")
        if threatened := sorted({SQUARES[line.middle] for line in state.threats}):
            lines.append(f"Threatened: {', '.join(threatened)}.")
        return "\n".join(lines)


class _StacksOn(dict[Stack | None, bytes]):
    """The part for each stack that has stood on one square."""

    def __init__(self, square: str) -> None:
        self._square = square

    def __missing__(self, stack: Stack) -> bytes:
        part = AmbushObservation()
        part.stacks.add(
            square=self._square, seat=stack.seat, pyramids=stack.sizes, strength=stack.strength
        )
        return self.setdefault(stack, part.SerializeToString())


_STACKS_ON = [_StacksOn(square) for square in SQUARES]


@cache
def _placements(tops: str) -> list[list[bytes]]:
    """By row, and then by the bit set of its squares that are closed."""
    squares = [encoded_actions(placements_on(tops, square)) for square in range(len(SQUARES))]
    return [
        [
            b"".join(squares[first + n] for n in range(WIDTH) if not closed >> n & 1)
            for closed in range(1 << WIDTH)
        ]
        for first in range(0, len(SQUARES), WIDTH)
    ]


@cache
def _rotations(tops: str, locked: str | None) -> bytes:
    return encoded_actions(rotations(tops, locked))


@cache
def _player(trees: Trees, score: int) -> bytes:
    part = AmbushObservation()
    part.players.add(
        small_tops=trees.small, medium_tops=trees.medium, large_tops=trees.large, score=score
    )
    return part.SerializeToString()


@cache
def _turn(turn: int, locked: str | None) -> bytes:
    return AmbushObservation(turn=turn, locked_coaster=locked).SerializeToString()


@cache
def _threat(line: Line) -> bytes:
    end, middle, other_end = line
    part = AmbushObservation()
    part.threats.add(middle=SQUARES[middle], ends=[SQUARES[end], SQUARES[other_end]])
    return part.SerializeToString()


def _grid(state: State) -> list[str]:
    cells = [_spelt(stack) for stack in state.board]
    width = max(3, *map(len, cells)) + 2

    def line(label: str, texts: Sequence[str], border: str) -> str:
        padded = [text.center(width) for text in texts]
        halves = [f"{label} ", "".join(padded[:3]), "".join(padded[3:]), ""]
        return border.join(halves).rstrip()

    rows = [line(str(row + 1), cells[row * WIDTH :][:WIDTH], "|") for row in range(WIDTH)]
    rule = line(" ", ["-" * width] * WIDTH, "+")
    rows.reverse()
    return [rule, *rows[:3], rule, *rows[3:], rule, line(" ", "abcdef", " ")]


def _spelt(stack: Stack | None) -> str:
    if stack is None:
        return "."
    letters = "".join(LETTERS[size] for size in stack.sizes)
    return letters.lower() if stack.seat else letters
