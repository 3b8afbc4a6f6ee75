"""Judges a decision in a game that the engine doesn't know, by the levels' Monte Carlo search.

Playouts are noisy, and the best of many noisy results is too good. So one search proposes an
action, and a second compares it with the one that was played. A gap that luck explains is no loss.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, sqrt
from random import Random
from typing import Any, cast

from arenabot import Turn
from arenabot.builtin.budget import Budget
from arenabot.builtin.montecarlo import MonteCarlo, Tried
from arenabot.levels import Judgement
from arenabot.levels.strengths import PLUG_IN_POSITIONS
from referee.box import View
from referee.game import FORFEIT, Game

_SAMPLE = 12
_FEWEST_PLAYOUTS = 16
_STANDARD_ERRORS = 2.5


@dataclass
class _Turn:
    """The part of a `Turn` that the search reads. The true state serves only to make guesses."""

    _view: View[Any]
    _state: Any
    _history: Sequence[tuple[int, str]]
    seat: int
    random: Random
    legal_actions: Sequence[str] = ()

    @property
    def rules(self) -> Game[Any]:
        return self._view.game

    def imagine(self) -> Any:
        return self._view.redraw(self._state, self.seat, self.random, self._history)


def judge_by_playouts(
    view: View[Any],
    state: Any,
    history: Sequence[tuple[int, str]],
    seat: int,
    action: str,
    level: int,
) -> Judgement:
    """`history` is the actions so far, as `seat` saw them."""
    game, positions = view.game, PLUG_IN_POSITIONS[level - 1]
    turn = _Turn(view, state, history, seat, Random(len(history)))
    legal = game.legal_actions(state, seat) or [
        game.random_action(state, seat, turn.random) for _ in range(_SAMPLE)
    ]
    best, tried = _search(turn, legal, positions)
    if action in (best, FORFEIT):
        value = tried[best].mean
        return Judgement(best, value, value if action == best else 0.0)
    # Seats that choose at the same time would learn to counter a choice between only two.
    others = legal if len(game.to_act(state)) > 1 else []
    _, again = _search(turn, [best, action, *others], 2 * positions)
    if best in again and action in again and _is_better(again[best], again[action]):
        return Judgement(best, again[best].mean, again[action].mean)
    value = max(again.values()).mean
    return Judgement(action, value, value)


def _search(turn: _Turn, actions: Sequence[str], positions: int) -> tuple[str, dict[str, Tried]]:
    turn.legal_actions = actions
    while True:
        search = MonteCarlo(cast(Turn, turn), Budget(inf, positions))
        best, tried = search.choose(), search.tried()
        if sum(one.playouts for one in tried.values()) >= _FEWEST_PLAYOUTS:
            return best, tried
        positions *= 2


def _is_better(one: Tried, other: Tried) -> bool:
    # A result lies between 0 and 1, so its standard deviation is at most a half.
    error = sqrt(1 / one.playouts + 1 / other.playouts) / 2
    return one.mean - other.mean > _STANDARD_ERRORS * error
