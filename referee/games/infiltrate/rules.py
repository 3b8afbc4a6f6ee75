"""The rules of Infiltrate."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple

from referee.game import FORFEIT, Game, IllegalAction, MalformedAction
from referee.games.infiltrate.board import HOME_ROWS, INDEX, SQUARES, STEPS, STEPS_FROM, Step
from referee.options import Option

__all__ = ["LARGE", "MEDIUM", "SMALL", "SQUARES", "Infiltrate", "Pyramid", "State"]

SMALL, MEDIUM, LARGE = 1, 2, 3
PIPS = {"S": SMALL, "M": MEDIUM, "L": LARGE}
PASS = "pass"
MOST_PIPS = 15
MOST_OF_A_SIZE = 4

ARMIES = tuple(
    "S" * smalls + "M" * mediums + "L" * larges
    for smalls, mediums, larges in product(range(MOST_OF_A_SIZE + 1), repeat=3)
    if 0 < smalls * SMALL + mediums * MEDIUM + larges * LARGE <= MOST_PIPS
)

_WON_BY = ((1, 2), (2, 1))
_DRAWN = (1, 1)


class Pyramid(NamedTuple):
    seat: int
    pips: int


Board = tuple[tuple[Pyramid, ...], ...]
Phase = Literal["army", "deploy", "move"]


class State(NamedTuple):
    """A position of Infiltrate."""

    phase: Phase
    mover: int
    """The seat to act, once the armies are chosen."""
    board: Board
    """Each square's pyramids from bottom to top, in the order of `SQUARES`: a1, b1, ... f6."""
    reserves: tuple[str, ...] = ("", "")
    """By seat, what is still to be deployed, spelt like an army."""
    moved: int | None = None
    """The square of the pyramid that made this turn's first move."""
    turns: int = 0
    """How many movement turns are complete."""
    ranks: tuple[int, ...] | None = None
    """The result, once there is one."""


class Infiltrate(Game[State]):
    """Choose an army, deploy it, and get one pyramid to the far side."""

    id = "infiltrate"
    offered_options = (
        Option("turn_limit", 200, "movement turns, both seats' together, before a draw"),
    )

    def start(self) -> State:
        return State("army", 0, ((),) * len(SQUARES))

    def to_act(self, state: State) -> tuple[int, ...]:
        if state.ranks:
            return ()
        return (0, 1) if state.phase == "army" else (state.mover,)

    def legal_actions(self, state: State, seat: int) -> Sequence[str]:
        if state.phase == "move":
            return _moves(state.board, seat, state.moved) or [PASS]
        if state.phase == "army":
            return ARMIES
        sizes = [size for size in PIPS if size in state.reserves[seat]]
        squares = _open_home_squares(state.board, seat)
        return [f"{size}@{SQUARES[square]}" for size in sizes for square in squares]

    def check(self, state: State, seat: int, action: str) -> None:
        if state.phase == "move":
            _check_move(state, seat, action)
        elif state.phase == "army":
            _check_army(action)
        else:
            _check_deployment(state, seat, action)

    def advance(self, state: State, *actions: str) -> State:
        if FORFEIT in actions:
            return self._forfeit(state, actions)
        if state.phase == "move":
            return self._move(state, actions[0])
        if state.phase == "army":
            return State("deploy", 0, state.board, actions)
        return _deploy(state, actions[0])

    def ranks(self, state: State) -> tuple[int, ...] | None:
        return state.ranks

    def most_decisions(self) -> int:
        setup = 1 + max(len(army) for army in ARMIES)
        return 2 * setup + 2 * int(self.options["turn_limit"])

    def _forfeit(self, state: State, actions: Sequence[str]) -> State:
        if actions.count(FORFEIT) == 2:
            return state._replace(ranks=_DRAWN)
        loser = self.to_act(state)[actions.index(FORFEIT)]
        return state._replace(ranks=_WON_BY[1 - loser])

    def _move(self, state: State, action: str) -> State:
        if action == PASS:
            return self._end_turn(state, state.board)
        _, origin, target, _, onward = STEPS[action]
        squares = list(state.board)
        pyramid = squares[origin][-1]
        front = target
        if pyramid.pips == SMALL and onward:
            front = onward.target
            squares[front], squares[target] = squares[target], ()
        squares[origin] = squares[origin][:-1]
        squares[target] += (pyramid,)
        board = tuple(squares)
        # A pusher always has a square ahead of it, so only the pyramid in front can arrive.
        owner = board[front][-1].seat
        if front in HOME_ROWS[1 - owner]:
            return state._replace(board=board, moved=None, ranks=_WON_BY[owner])
        if state.moved is None:
            return State("move", state.mover, board, state.reserves, target, state.turns)
        return self._end_turn(state, board)

    def _end_turn(self, state: State, board: Board) -> State:
        turns = state.turns + 1
        ranks = _DRAWN if turns == self.options["turn_limit"] else None
        return State("move", 1 - state.mover, board, state.reserves, None, turns, ranks)


def _open_home_squares(board: Board, seat: int) -> list[int]:
    empty = [square for square in HOME_ROWS[seat] if not board[square]]
    return empty or [square for square in HOME_ROWS[seat] if len(board[square]) == 1]


def _deploy(state: State, action: str) -> State:
    seat = state.mover
    size, square = action[0], INDEX[action[2:]]
    board, reserves = list(state.board), list(state.reserves)
    board[square] += (Pyramid(seat, PIPS[size]),)
    reserves[seat] = reserves[seat].replace(size, "", 1)
    if not any(reserves):
        return State("move", 0, tuple(board))
    mover = 1 - seat if reserves[1 - seat] else seat
    return State("deploy", mover, tuple(board), tuple(reserves))


def _moves(board: Board, seat: int, moved: int | None) -> list[str]:
    moves = []
    for origin, stack in enumerate(board):
        if not stack or stack[-1].seat != seat or origin == moved:
            continue
        pips = stack[-1].pips
        for action, _, target, gap, onward in STEPS_FROM[origin]:
            there = board[target]
            if pips == SMALL:
                if len(there) != 1 or not onward or board[onward.target] or _shut(board, onward):
                    continue
            elif there and (pips == MEDIUM or there[-1].seat == seat or there[-1].pips == MEDIUM):
                continue
            if not (gap and board[gap[0]] and board[gap[1]]):
                moves.append(action)
    return moves


def _shut(board: Board, step: Step) -> str:
    """The two occupied squares that a diagonal step would pass between; or nothing."""
    if step.gap and board[step.gap[0]] and board[step.gap[1]]:
        return f"{SQUARES[step.gap[0]]} and {SQUARES[step.gap[1]]}"
    return ""


def _malformed(action: str, wanted: str) -> MalformedAction:
    return MalformedAction(f"{action[:40]!a} is not {wanted}")


def _check_army(action: str) -> None:
    if not action or not re.fullmatch("S*M*L*", action):
        raise _malformed(action, "an army: list smalls, then mediums, then larges, as in SSMMLLL")
    for size in PIPS:
        if (count := action.count(size)) > MOST_OF_A_SIZE:
            raise IllegalAction(f"an army has at most four of a size, and this has {count} {size}")
    if (pips := sum(PIPS[size] for size in action)) > MOST_PIPS:
        raise IllegalAction(f"an army has at most {MOST_PIPS} pips, and {action} has {pips}")


def _check_deployment(state: State, seat: int, action: str) -> None:
    if not re.fullmatch("[SML]@[a-f][1-6]", action):
        raise _malformed(action, "a deployment: give a size and a square, as in L@c1")
    size, name = action.split("@")
    if size not in state.reserves[seat]:
        raise IllegalAction(f"you have no {size} to deploy, only {state.reserves[seat]}")
    if INDEX[name] not in HOME_ROWS[seat]:
        raise IllegalAction(f"{name} is not on your home row, {SQUARES[HOME_ROWS[seat][0]][1]}")
    if len(state.board[INDEX[name]]) > 1:
        raise IllegalAction(f"{name} already holds two pyramids")
    if INDEX[name] not in _open_home_squares(state.board, seat):
        raise IllegalAction(f"{name} is taken, and pyramids stack only once your home row is full")


def _check_move(state: State, seat: int, action: str) -> None:
    board = state.board
    if action == PASS:
        if moves := _moves(board, seat, state.moved):
            raise IllegalAction(f"you may pass only with no move, and {moves[0]} is one")
        return
    step = STEPS.get(action)
    if step is None:
        if re.fullmatch("[a-f][1-6]-[a-f][1-6]", action):
            raise IllegalAction(f"{action[3:]} is not next to {action[:2]}: a move is one square")
        raise _malformed(action, "a move: give two squares, as in c1-c2, or pass")
    origin = SQUARES[step.origin]
    if not board[step.origin]:
        raise IllegalAction(f"{origin} is empty")
    pyramid = board[step.origin][-1]
    if pyramid.seat != seat:
        raise IllegalAction(f"{origin} has an opposing pyramid on top")
    if step.origin == state.moved:
        raise IllegalAction(f"the pyramid on {origin} has already moved this turn")
    if pyramid.pips == SMALL:
        _check_push(board, step)
    elif board[step.target]:
        _check_capture(pyramid, board[step.target][-1], SQUARES[step.target])
    if between := _shut(board, step):
        raise IllegalAction(f"{action} passes between {between}, which are both occupied")


def _check_push(board: Board, step: Step) -> None:
    target = SQUARES[step.target]
    if not board[step.target]:
        raise IllegalAction(f"a small moves only by pushing, and {target} is empty")
    if len(board[step.target]) > 1:
        raise IllegalAction(f"{target} holds a stack, and a small pushes only a single pyramid")
    if step.onward is None:
        raise IllegalAction(f"the pyramid on {target} can't be pushed off the board")
    if board[step.onward.target]:
        beyond = SQUARES[step.onward.target]
        raise IllegalAction(f"the pyramid on {target} can't be pushed, since {beyond} is occupied")
    if between := _shut(board, step.onward):
        raise IllegalAction(
            f"the pyramid on {target} can't be pushed between {between}, which are both occupied"
        )


def _check_capture(pyramid: Pyramid, top: Pyramid, target: str) -> None:
    if pyramid.pips == MEDIUM:
        raise IllegalAction(f"a medium moves only to an empty square, and {target} is occupied")
    if top.seat == pyramid.seat:
        raise IllegalAction(f"{target} has your own pyramid on top")
    if top.pips == MEDIUM:
        raise IllegalAction(f"{target} has a medium on top, which can't be captured")
