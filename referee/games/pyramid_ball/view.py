"""What a seat sees of Pyramid Ball, which is everything: a pending program is not in the state."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

from pyramidarena.v1 import pyramid_ball_pb2 as pb
from pyramidarena.v1.pyramid_pb2 import SIZE_LARGE, SIZE_MEDIUM, SIZE_SMALL
from referee.games.joined import JoinedView
from referee.games.pyramid_ball import position_text
from referee.games.pyramid_ball.board import COLUMNS, COORDINATES, PYRAMIDS, ROWS
from referee.games.pyramid_ball.program import BLITZ, DASH, QUICK, read_program
from referee.games.pyramid_ball.rules import PyramidBall
from referee.games.pyramid_ball.state import Decision, Pause, State
from referee.games.pyramid_ball.turn import STAGES

__all__ = ["PyramidBallView"]

Observation = pb.PyramidBallObservation

_SIZES = (SIZE_SMALL, SIZE_MEDIUM, SIZE_LARGE)
_DECISIONS: dict[Decision, pb.PyramidBallDecision] = {
    "over": pb.PYRAMID_BALL_DECISION_UNSPECIFIED,
    "toss": pb.PYRAMID_BALL_DECISION_TOSS,
    "side": pb.PYRAMID_BALL_DECISION_SIDE,
    "program": pb.PYRAMID_BALL_DECISION_PROGRAM,
    "place": pb.PYRAMID_BALL_DECISION_PLACE,
    "pick": pb.PYRAMID_BALL_DECISION_PICK,
}
_SPECIALS = {
    DASH: pb.PYRAMID_BALL_SPECIAL_DASH,
    QUICK: pb.PYRAMID_BALL_SPECIAL_QUICK,
    BLITZ: pb.PYRAMID_BALL_SPECIAL_BLITZ,
}
_COMMANDS = {
    "": pb.PYRAMID_BALL_COMMAND_UNSPECIFIED,
    "n": pb.PYRAMID_BALL_COMMAND_NORTH,
    "e": pb.PYRAMID_BALL_COMMAND_EAST,
    "s": pb.PYRAMID_BALL_COMMAND_SOUTH,
    "w": pb.PYRAMID_BALL_COMMAND_WEST,
    ".": pb.PYRAMID_BALL_COMMAND_STAND,
}
# By `Pause.next_stage`, which is one past the last stage after a goal in that stage.
_STAGES = (
    pb.PYRAMID_BALL_STAGE_FIRST_PASS,
    pb.PYRAMID_BALL_STAGE_FIRST_STEP,
    pb.PYRAMID_BALL_STAGE_FIRST_BLITZ,
    pb.PYRAMID_BALL_STAGE_SECOND_BLITZ,
    pb.PYRAMID_BALL_STAGE_SECOND_PASS,
    pb.PYRAMID_BALL_STAGE_SECOND_STEP,
    pb.PYRAMID_BALL_STAGE_THIRD_PASS,
    pb.PYRAMID_BALL_STAGE_THIRD_STEP,
    pb.PYRAMID_BALL_STAGE_DASH,
    pb.PYRAMID_BALL_STAGE_UNSPECIFIED,
)
_DECISION_NAMES = {number: name for name, number in _DECISIONS.items()}
_SPECIAL_NAMES = {number: name for name, number in _SPECIALS.items()}


class PyramidBallView(JoinedView[State]):
    """The view of both the basic and the advanced game."""

    observation_type = Observation
    game: PyramidBall

    def encode(self, state: State, seat: int) -> bytes:
        stunned = state.pause.stunned if state.pause else ()
        parts = [
            _pyramid(pyramid, square, pyramid == state.carrier, pyramid in stunned)
            for pyramid, square in enumerate(state.squares)
        ]
        for team in (0, 1):
            parts.append(
                _team(
                    state.scores[team],
                    state.scoring_row(team) if state.squares else "0",
                    state.closed_to == team,
                    state.held[team],
                    state.picked[team],
                    state.fouls[team],
                )
            )
        parts += (
            _ball(state.attacker, state.ball, state.loose_ball is not None),
            _progress(state.decision, state.turns, self.game.turn_limit, self.game.points_to_win),
            _toss_and_forfeits(state.toss_ties, state.toss_winner, state.forfeited),
        )
        if state.pause:
            parts.append(_pause(state.pause))
        return b"".join(parts)

    def imagine(
        self,
        observation: Observation,
        seat: int,
        history: Sequence[tuple[int, str]],
        random: Random,
    ) -> State:
        pyramids, teams = list(observation.pyramids), list(observation.teams)
        return State(
            decision=_DECISION_NAMES[observation.decision],
            squares=tuple(pyramid.square for pyramid in pyramids),
            carrier=next((n for n, pyramid in enumerate(pyramids) if pyramid.has_ball), None),
            loose_ball=observation.ball_square if observation.ball_is_loose else None,
            attacker=observation.attacking_seat,
            scores=tuple(team.score for team in teams),
            closed_to=next((n for n, team in enumerate(teams) if team.scoring_row_closed), None),
            turns=observation.turns_played,
            south=1 if teams[1].scoring_row == len(ROWS) else 0,
            held=tuple(tuple(_SPECIAL_NAMES[n] for n in team.held) for team in teams),
            picked=tuple(tuple(_SPECIAL_NAMES[n] for n in team.picked) for team in teams),
            fouls=tuple(team.fouls for team in teams),
            pause=_read_pause(observation) if observation.HasField("pause") else None,
            toss_ties=observation.toss_ties,
            toss_winner=observation.toss_winner if observation.HasField("toss_winner") else None,
            forfeited=tuple(observation.forfeited_seats),
        )

    def _position_fields(self, state: State, seat: int | None) -> list[str]:
        return position_text.fields(state)

    def diagram(self, state: State) -> str:
        if not state.squares:
            winner = "nobody yet" if state.toss_winner is None else f"seat {state.toss_winner}"
            return f"The toss: {state.toss_ties} tied, won by {winner}."
        names = dict(zip(state.squares, PYRAMIDS, strict=True))
        lines = []
        for row in reversed(ROWS):
            cells = [_cell(names, column + row, state) for column in COLUMNS]
            lines.append(f"{row} {' '.join(cells)}".rstrip())
        lines.append("   " + "   ".join(COLUMNS))
        lines.append("0M is seat 0's medium; * is the ball, carried; o is the ball, loose.")
        lines += [_team_line(state, seat) for seat in (0, 1)]
        lines.append(f"Turns played: {state.turns} of {self.game.turn_limit}.")
        if state.pause:
            lines.append(_pause_line(state.pause))
        return "\n".join(lines)


@cache
def _pyramid(pyramid: int, square: str, has_ball: bool, stunned: bool) -> bytes:
    column, row = COORDINATES[square]
    message = pb.PyramidBallPyramid(
        seat=pyramid // 3,
        size=_SIZES[pyramid % 3],
        square=square,
        column=column + 1,
        row=row + 1,
        has_ball=has_ball,
        stunned=stunned,
    )
    return Observation(pyramids=[message]).SerializeToString()


@lru_cache(maxsize=4096)
def _team(
    score: int, row: str, closed: bool, held: tuple[str, ...], picked: tuple[str, ...], fouls: int
) -> bytes:
    message = pb.PyramidBallTeam(
        score=score,
        scoring_row=int(row),
        scoring_row_closed=closed,
        held=[_SPECIALS[special] for special in held],
        picked=[_SPECIALS[special] for special in picked],
        fouls=fouls,
    )
    return Observation(teams=[message]).SerializeToString()


@cache
def _ball(attacker: int, square: str | None, is_loose: bool) -> bytes:
    part = Observation(attacking_seat=attacker, ball_square=square, ball_is_loose=is_loose)
    return part.SerializeToString()


@lru_cache(maxsize=4096)
def _progress(decision: Decision, turns: int, turn_limit: int, points_to_win: int) -> bytes:
    return Observation(
        decision=_DECISIONS[decision],
        turns_played=turns,
        turn_limit=turn_limit,
        points_to_win=points_to_win,
    ).SerializeToString()


@cache
def _toss_and_forfeits(ties: int, winner: int | None, forfeited: tuple[int, ...]) -> bytes:
    part = Observation(toss_ties=ties, toss_winner=winner, forfeited_seats=forfeited)
    return part.SerializeToString()


def _pause(pause: Pause) -> bytes:
    message = pb.PyramidBallPause(
        programs=[_program(action) for action in pause.programs],
        next_stage=_STAGES[pause.next_stage],
        scorer=_SIZES[pause.scorer % 3],
    )
    return Observation(pause=message).SerializeToString()


def _program(action: str) -> pb.PyramidBallProgram:
    program = read_program(action)
    rows = [
        pb.PyramidBallRow(small=_COMMANDS[small], medium=_COMMANDS[medium], large=_COMMANDS[large])
        for small, medium, large in map(tuple, program.rows)
    ]
    if program.pass_row is not None:
        rows[program.pass_row].receiver = _SIZES[program.receiver]
    dash = _COMMANDS[program.dash]
    return pb.PyramidBallProgram(action=action, rows=rows, dash=dash, blitz=program.blitz)


def _read_pause(observation: Observation) -> Pause:
    pause = observation.pause
    return Pause(
        programs=tuple(program.action for program in pause.programs),
        next_stage=_STAGES.index(pause.next_stage),
        scorer=3 * observation.attacking_seat + _SIZES.index(pause.scorer),
        stunned=frozenset(n for n, pyramid in enumerate(observation.pyramids) if pyramid.stunned),
    )


def _cell(names: dict[str, str], square: str, state: State) -> str:
    if square == state.loose_ball:
        return names[square] + "o" if square in names else " o "
    return names.get(square, " .") + ("*" if square == state.ball else " ")


def _team_line(state: State, seat: int) -> str:
    notes = [
        f"score {state.scores[seat]}",
        "attacks" if seat == state.attacker else "defends",
        f"scores on row {state.scoring_row(seat)}" + (" (closed)" * (state.closed_to == seat)),
    ]
    if state.held[seat]:
        notes.append("holds " + " and ".join(state.held[seat]))
    if state.fouls[seat]:
        notes.append(f"fouls running: {state.fouls[seat]}")
    return f"Seat {seat}: {', '.join(notes)}."


def _pause_line(pause: Pause) -> str:
    stunned = " ".join(PYRAMIDS[pyramid] for pyramid in sorted(pause.stunned)) or "nobody"
    stage = STAGES[pause.next_stage - 1].name
    return f"{PYRAMIDS[pause.scorer]} made a goal in the {stage}. Stunned: {stunned}."
