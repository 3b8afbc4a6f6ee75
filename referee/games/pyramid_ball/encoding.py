"""Pyramid Ball as planes and numbers. The north team's field is mirrored, so each plays upwards.

A program's words are `+blitz` and a dash such as `/e`, if it has them; its nine commands; and a
pass such as `2:L`, or `no pass`.
"""

from collections.abc import Iterable, Sequence

from pyramidarena.v1 import pyramid_ball_pb2 as pb
from referee.encoding import Encoding, Planes
from referee.games.pyramid_ball.board import (
    COLUMNS,
    COORDINATES,
    OFF_BOARD,
    ROWS,
    SIZES,
    TARGET,
)
from referee.games.pyramid_ball.program import FOUL, SPECIALS, Program, read_program
from referee.games.pyramid_ball.rules import MOST_FOULS, MOST_TIES

Observation = pb.PyramidBallObservation

_COMMANDS = ("nesw.", "senw.")
"""By side: forwards, east, backwards, west, and standing still."""
_PROGRAM_ROWS = 3
_ALL_COMMANDS = _PROGRAM_ROWS * len(SIZES)
_NO_PASS, _BLITZ = "no pass", "+blitz"
_PASSES = [f"{row + 1}:{size}" for row in range(_PROGRAM_ROWS) for size in SIZES]
_DASHES = [f"/{command}" for command in "nesw"]

_OWNERS = ("own", "opposing")
_DECISIONS = ("toss", "side", "program", "place", "pick")
_OF_A_TEAM = (
    "score",
    "row closed",
    "fouls",
    *(f"holds {special}" for special in SPECIALS),
    *(f"picked {special}" for special in SPECIALS),
)
_BOARD = (
    *(f"{owner} {size}" for owner in _OWNERS for size in SIZES),
    "carrier",
    "loose ball",
    "stunned",
    "scorer",
    *(f"planned {size}" for size in SIZES),
    *(f"{owner} orders {size}" for owner in _OWNERS for size in SIZES),
)
_CARRIER, _LOOSE, _STUNNED, _SCORER, _PLANNED, _ORDERS = map(
    _BOARD.index, ("carrier", "loose ball", "stunned", "scorer", "planned S", "own orders S")
)
# A plane of orders is a table: a row for each of the program's, and a column for each command.
_RECEIVES, _IS_NEXT = len(_COMMANDS[0]), len(_COMMANDS[0]) + 1


class PyramidBallEncoding(Encoding):
    version = 1
    grid = (len(ROWS), len(COLUMNS))
    planes = (
        *_BOARD,
        *(f"{owner} {what}" for owner in _OWNERS for what in _OF_A_TEAM),
        *(f"deciding {decision}" for decision in _DECISIONS),
        "attacking",
        "next stage",
        "tied tosses",
        "turns",
    )

    def side(self, observation: Observation, seat: int) -> int:
        return int(observation.teams[seat].scoring_row == 1)

    def words(self, side: int) -> Sequence[str]:
        return [
            *sorted(COORDINATES, key=lambda square: _cell(square, side)),
            *_COMMANDS[side],
            _NO_PASS,
            *_PASSES,
            *(f"/{command}" for command in _COMMANDS[side][:-1]),
            _BLITZ,
            *SPECIALS,
            *SIZES,
            "attack",
            "defend",
        ]

    def observe(self, observation: Observation, seat: int, chosen: Sequence[str]) -> Planes:
        teams, pyramids = observation.teams, observation.pyramids[:]
        planes = self.blank(
            *_team(teams[seat], observation.points_to_win),
            *_team(teams[1 - seat], observation.points_to_win),
            # The enum counts from 1, in the order of `_DECISIONS`.
            *(observation.decision == number for number, _ in enumerate(_DECISIONS, 1)),
            bool(pyramids) and observation.attacking_seat == seat,
            observation.pause.next_stage / pb.PYRAMID_BALL_STAGE_DASH,
            observation.toss_ties / MOST_TIES,
            observation.turns_played / observation.turn_limit,
        )
        side = self.side(observation, seat)
        for pyramid in pyramids:
            square = planes[:, *_cell(pyramid.square, side)]
            square[len(SIZES) * (pyramid.seat != seat) + pyramid.size - 1] = 1
            square[_CARRIER], square[_STUNNED] = pyramid.has_ball, pyramid.stunned
        if observation.ball_is_loose:
            planes[_LOOSE, *_cell(observation.ball_square, side)] = 1
        if observation.decision == pb.PYRAMID_BALL_DECISION_PROGRAM:
            own = [pyramid.square for pyramid in pyramids if pyramid.seat == seat]
            _show_plan(planes, own, chosen, side)
        elif observation.HasField("pause"):
            pause = observation.pause
            scorer = pyramids[len(SIZES) * observation.attacking_seat + pause.scorer - 1]
            planes[_SCORER, *_cell(scorer.square, side)] = 1
            for team, program in enumerate(pause.programs):
                orders = planes[_ORDERS + len(SIZES) * (team != seat) :]
                _show_orders(orders, self.split(program.action), side)
        return planes

    def split(self, action: str) -> Sequence[str]:
        if "/" not in action and action != FOUL:
            return (action,)
        rows, pass_row, receiver, dash, blitz = read_program(action)
        return [
            *[_BLITZ] * blitz,
            *[f"/{dash}"] * bool(dash),
            *"".join(rows),
            _NO_PASS if pass_row is None else _PASSES[len(SIZES) * pass_row + receiver],
        ]

    def next_words(
        self, observation: Observation, seat: int, legal: Sequence[str], chosen: Sequence[str]
    ) -> Iterable[str]:
        if observation.decision != pb.PYRAMID_BALL_DECISION_PROGRAM:
            return legal
        held, commands = observation.teams[seat].held, _commands(chosen)
        if len(commands) == _ALL_COMMANDS:
            quick = pb.PYRAMID_BALL_SPECIAL_QUICK in held
            return [_NO_PASS, *(_PASSES if quick else _PASSES[len(SIZES) :])]
        words = list(_COMMANDS[0])
        if pb.PYRAMID_BALL_SPECIAL_DASH in held and set(chosen) <= {_BLITZ}:
            words += _DASHES
        if pb.PYRAMID_BALL_SPECIAL_BLITZ in held and not chosen:
            carries = any(p.has_ball and p.seat == seat for p in observation.pyramids)
            words += [] if carries else [_BLITZ]
        return words

    def join(self, observation: Observation, chosen: Sequence[str]) -> str | None:
        last = chosen[-1]
        if observation.decision != pb.PYRAMID_BALL_DECISION_PROGRAM:
            return last
        if last != _NO_PASS and last not in _PASSES:
            return None
        commands = _commands(chosen)
        program = Program(
            (commands[:3], commands[3:6], commands[6:]),
            dash="".join(word[1] for word in chosen if word in _DASHES),
            blitz=_BLITZ in chosen,
        )
        if last in _PASSES:
            pass_row, receiver = divmod(_PASSES.index(last), len(SIZES))
            program = program._replace(pass_row=pass_row, receiver=receiver)
        return str(program)


def _cell(square: str, side: int) -> tuple[int, int]:
    column, row = COORDINATES[square]
    return len(ROWS) - 1 - row if side else row, column


def _commands(words: Sequence[str]) -> str:
    return "".join([word for word in words if len(word) == 1])


def _team(team: pb.PyramidBallTeam, points_to_win: int) -> list[float]:
    held, picked = team.held[:], team.picked[:]
    specials = range(1, len(SPECIALS) + 1)  # the enum's numbers
    return [
        team.score / points_to_win,
        team.scoring_row_closed,
        team.fouls / MOST_FOULS,
        *(special in held for special in specials),
        *(special in picked for special in specials),
    ]


def _show_plan(planes: Planes, squares: Sequence[str], chosen: Sequence[str], side: int) -> None:
    """Show a program that is being written, and where it leads if nothing is in the way."""
    commands = _commands(chosen)
    for size, square in enumerate(squares):
        for command in commands[size :: len(SIZES)]:
            if TARGET[square][command] == OFF_BOARD:
                break
            square = TARGET[square][command]
        planes[_PLANNED + size, *_cell(square, side)] = 1
    _show_orders(planes[_ORDERS:], chosen, side)
    row, size = divmod(len(commands), len(SIZES))
    planes[_ORDERS + size, row, _IS_NEXT] = 1


def _show_orders(orders: Planes, words: Sequence[str], side: int) -> None:
    for step, command in enumerate(_commands(words)):
        row, size = divmod(step, len(SIZES))
        orders[size, row, _COMMANDS[side].index(command)] = 1
    for word in words:
        if word in _PASSES:
            row, size = divmod(_PASSES.index(word), len(SIZES))
            orders[size, row, _RECEIVES] = 1
        elif word in _DASHES:
            orders[SIZES.index("S"), _PROGRAM_ROWS, _COMMANDS[side].index(word[1])] = 1
        elif word == _BLITZ:
            orders[SIZES.index("L"), _PROGRAM_ROWS, 0] = 1
