"""The decisions of Pyramid Ball: the toss, programs, placing the ball and picking special moves."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from referee.game import FORFEIT, Game, IllegalAction, MalformedAction
from referee.games.pyramid_ball.board import (
    COORDINATES,
    NORTH_START,
    OFF_BOARD,
    SIZES,
    SOUTH_START,
    TARGET,
    TEAMS,
)
from referee.games.pyramid_ball.program import (
    BLITZ,
    FOUL,
    SPECIALS,
    check_notation,
    draw_program,
    is_plain,
    quoted,
    read_program,
)
from referee.games.pyramid_ball.state import Decision, State
from referee.games.pyramid_ball.turn import Frame, Turn
from referee.options import Option

__all__ = ["AdvancedPyramidBall", "PyramidBall", "State", "usable_specials"]

MOST_TIES = 10
MOST_FOULS = 3

_TOSSES = tuple(SIZES)
_SIDES = ("attack", "defend")
_BEATS = {"M": "S", "L": "M", "S": "L"}

_TOSS = Option("toss", False, "play the opening toss for the choice of sides")
_TURN_LIMIT_HELP = "after this many turns, the higher score wins"


class PyramidBall(Game[State]):
    """The basic game, which the first point wins."""

    id = "pyramid-ball"
    offered_options = (_TOSS, Option("turn_limit", 50, _TURN_LIMIT_HELP))
    has_opening = False
    points_to_win: ClassVar[int] = 1

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        self.turn_limit = int(self.options["turn_limit"])

    def start(self) -> State:
        return State("toss") if self.options["toss"] else _line_up(State("program"), south=0)

    def to_act(self, state: State) -> tuple[int, ...]:
        match state.decision:
            case "program" | "toss":
                return (0, 1)
            case "side" if state.toss_winner is not None:
                return (state.toss_winner,)
            case "place":
                return (1 - state.attacker,)
            case "pick":
                return _pickers(state.picked, state.scores)[:1]
        return ()

    def legal_actions(self, state: State, seat: int) -> Sequence[str] | None:
        match state.decision:
            case "program":
                return None
            case "toss":
                return _TOSSES
            case "side":
                return _SIDES
            case "place":
                return _places(state)
            case "pick":
                return [special for special in SPECIALS if special not in state.picked[seat]]
        return ()

    def random_action(self, state: State, seat: int, random: Random) -> str:
        if state.decision != "program":
            return super().random_action(state, seat, random)
        return draw_program(state.held[seat] and usable_specials(state, seat), random)

    def check(self, state: State, seat: int, action: str) -> None:
        legal = self.legal_actions(state, seat)
        if legal is None:
            self._check_program(state, seat, action)
        elif action not in legal:
            raise _refusal(state, action, " or ".join(legal))

    def advance(self, state: State, *actions: str) -> State:
        return self._advance(state, actions, None)

    def frames(self, state: State, *actions: str) -> list[Frame]:
        """What `advance` does with these actions: a frame after each pass thrown and each step.

        Programs give the frames up to the end of the turn or its first goal, and the placing of
        the ball gives those that follow. Other decisions give none.
        """
        frames: list[Frame] = []
        self._advance(state, actions, frames)
        return frames

    def ranks(self, state: State) -> tuple[int, ...] | None:
        if state.decision != "over":
            return None
        first, second = state.scores
        if state.forfeited:
            first, second = 0 not in state.forfeited, 1 not in state.forfeited
        return (1 + (second > first), 1 + (first > second))

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def most_decisions(self) -> int:
        toss = 2 * MOST_TIES + 1 if self.options["toss"] else 0
        points_before_the_last = self.points_to_win - 1
        picks = min(points_before_the_last, len(SPECIALS))
        return toss + 2 * (self.turn_limit + points_before_the_last + picks)

    def late_action(self, state: State, seat: int) -> tuple[str, bool]:
        if state.decision != "program":
            return super().late_action(state, seat)
        return FOUL, state.fouls[seat] + 1 == MOST_FOULS

    def _check_program(self, state: State, seat: int, action: str) -> None:
        if is_plain(action):
            return
        if action == FOUL:
            raise IllegalAction("only the referee calls a foul; to stand still, play .../.../...")
        check_notation(action)
        for special in read_program(action).specials:
            name = "quick (a pass in row 1)" if special == "quick" else special
            if self.points_to_win == 1:
                raise IllegalAction(f"{name} is a special move, and the basic game has none")
            if special not in state.picked[seat]:
                raise IllegalAction(f"{name} is a special move that you have not picked")
            if special not in state.held[seat]:
                raise IllegalAction(f"{name} is a special move that you have already spent")
            if special not in usable_specials(state, seat):
                raise IllegalAction("you can't blitz in a turn that you begin with the ball")

    def _advance(self, state: State, actions: tuple[str, ...], frames: list[Frame] | None) -> State:
        if FOUL in actions or state.fouls != (0, 0):
            state = _count_fouls(state, actions)
        if FORFEIT in actions or MOST_FOULS in state.fouls:
            return self._forfeit(state, actions)
        if state.decision == "program":
            return self._play(state, actions, frames)
        if state.pause is not None:
            return self._play(state._replace(loose_ball=actions[0]), state.pause.programs, frames)
        if state.decision == "pick":
            return _pick(state, actions[0])
        if state.toss_winner is None:
            return _toss(state, *actions)
        attacks = actions[0] == "attack"
        return _line_up(state, south=state.toss_winner if attacks else 1 - state.toss_winner)

    def _forfeit(self, state: State, actions: tuple[str, ...]) -> State:
        forfeited = tuple(
            seat
            for seat, action in zip(self.to_act(state), actions, strict=True)
            if action == FORFEIT or state.fouls[seat] == MOST_FOULS
        )
        return state._replace(decision="over", forfeited=forfeited)

    def _play(self, state: State, programs: tuple[str, ...], frames: list[Frame] | None) -> State:
        """Play a turn, or the rest of a paused one."""
        turn = Turn(state, programs, self.points_to_win)
        pause = turn.play(frames)
        turns = state.turns if pause else state.turns + 1
        decision: Decision = "program"
        if pause:
            decision = "place"
        elif turn.won or turns == self.turn_limit:
            decision = "over"
        elif turn.scores != (0, 0) and _pickers(state.picked, turn.scores):
            decision = "pick"
        held = state.held
        if held != ((), ()):
            held = tuple(map(_without, held, (program.specials for program in turn.programs)))
        return State(
            decision,
            turn.squares,
            turn.carrier,
            turn.loose_ball,
            turn.attacker,
            turn.scores,
            turn.closed_to,
            turns,
            state.south,
            held,
            state.picked,
            state.fouls,
            pause,
            state.toss_ties,
            state.toss_winner,
        )


class AdvancedPyramidBall(PyramidBall):
    """The game to six points, with the loose ball and special moves."""

    id = "pyramid-ball-advanced"
    offered_options = (_TOSS, Option("turn_limit", 200, _TURN_LIMIT_HELP))
    points_to_win = 6


def usable_specials(state: State, seat: int) -> tuple[str, ...]:
    """The special moves that `seat` may write into its program for this turn."""
    if state.attacker == seat and state.carrier is not None:
        return _without(state.held[seat], (BLITZ,))
    return state.held[seat]


def _without(specials: tuple[str, ...], spent: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(special for special in specials if special not in spent)


def _line_up(state: State, south: int) -> State:
    squares = SOUTH_START + NORTH_START if south == 0 else NORTH_START + SOUTH_START
    _, medium, _ = TEAMS[south]
    return state._replace(
        decision="program", squares=squares, carrier=medium, attacker=south, south=south
    )


def _toss(state: State, first: str, second: str) -> State:
    if first != second:
        return state._replace(decision="side", toss_winner=0 if _BEATS[first] == second else 1)
    if state.toss_ties + 1 == MOST_TIES:
        return state._replace(decision="side", toss_ties=MOST_TIES, toss_winner=0)
    return state._replace(toss_ties=state.toss_ties + 1)


def _count_fouls(state: State, actions: tuple[str, ...]) -> State:
    if state.decision != "program":
        return state
    fouls = tuple(state.fouls[seat] + 1 if actions[seat] == FOUL else 0 for seat in (0, 1))
    return state._replace(fouls=fouls)


def _places(state: State) -> list[str]:
    """The first empty square on each side of the scorer, where there is one."""
    assert state.pause is not None
    places = []
    for direction in "we":
        square = state.squares[state.pause.scorer]
        while square in state.squares:
            square = TARGET[square][direction]
        if square != OFF_BOARD:
            places.append(square)
    return places


def _pickers(picked: tuple[tuple[str, ...], ...], scores: tuple[int, ...]) -> tuple[int, ...]:
    """The seats that have conceded a point for which a special move is still to be picked."""
    return tuple(
        seat for seat in (0, 1) if len(picked[seat]) < min(scores[1 - seat], len(SPECIALS))
    )


def _pick(state: State, special: str) -> State:
    seat = _pickers(state.picked, state.scores)[0]
    held, picked = list(state.held), list(state.picked)
    held[seat] += (special,)
    picked[seat] += (special,)
    decision: Decision = "pick" if _pickers(tuple(picked), state.scores) else "program"
    return state._replace(decision=decision, held=tuple(held), picked=tuple(picked))


def _refusal(state: State, action: str, choices: str) -> IllegalAction:
    """Why `action` is not among the choices of a decision that lists them."""
    shown = quoted(action)
    match state.decision:
        case "toss":
            return MalformedAction(f"{shown} is not a size; in the toss, show {choices}")
        case "side":
            return MalformedAction(f"{shown} is not a side; the toss's winner answers {choices}")
        case "place" if action in COORDINATES:
            rule = "the ball goes on the nearest empty square to the scorer's west or east"
            return IllegalAction(f"{rule}: {choices}, not {action}")
        case "place":
            return MalformedAction(f"{shown} is not a square; place the ball on {choices}")
        case "pick" if action in SPECIALS:
            return IllegalAction(f"you have picked {action} before; pick {choices}")
        case "pick":
            return MalformedAction(f"{shown} is not a special move; pick {choices}")
    return IllegalAction("the game is over")
