"""Infiltrate is a race, in which the leading pyramids matter most."""

from collections.abc import Sequence

from arenabot.builtin.heuristics.base import Heuristic
from referee.games.infiltrate.board import SIDE, STEPS
from referee.games.infiltrate.rules import LARGE, MEDIUM, PIPS, SMALL, State

# What an uncovered pyramid is worth, by size and by the rows that it has gained.
_WORTH = {SMALL: (3, 4, 5, 6, 7), MEDIUM: (10, 13, 18, 28, 48), LARGE: (10, 13, 18, 28, 48)}


class InfiltrateHeuristic(Heuristic[State]):
    guesses = 1

    def estimate(self, state: State, seat: int) -> float:
        worth = [0, 0]
        for square, stack in enumerate(state.board):
            if stack:
                owner, pips = stack[-1]
                worth[owner] += _WORTH[pips][_rows_gained(owner, square)]
        for size in state.reserves[seat]:
            worth[seat] += _WORTH[PIPS[size]][0]
        return worth[seat] - worth[1 - seat]

    def promising(self, state: State, seat: int) -> Sequence[str]:
        """Captures, pushes and steps forward, beginning with those that end furthest up."""
        legal = self.game.legal_actions(state, seat) or ()
        gains = {}
        for action in legal:
            if step := STEPS.get(action):
                rows = _rows_gained(seat, step.target)
                if state.board[step.target] or rows > _rows_gained(seat, step.origin):
                    gains[action] = rows
        return sorted(gains, key=gains.__getitem__, reverse=True) or legal

    def is_setup(self, state: State) -> bool:
        return state.phase != "move"


def _rows_gained(seat: int, square: int) -> int:
    return SIDE - 1 - square // SIDE if seat else square // SIDE
