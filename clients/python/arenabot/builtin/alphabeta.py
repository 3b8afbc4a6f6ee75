"""Alpha-beta search, deepened until its budget is spent."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Generic

from arenabot.builtin.budget import Budget, BudgetSpent
from arenabot.builtin.heuristics.base import WIN, Heuristic
from referee.game import State

_DEEPEST = 40


class AlphaBeta(Generic[State]):
    """Searches for one seat, assuming that all the others play against it, one at a time."""

    def __init__(self, heuristic: Heuristic[State], seat: int, budget: Budget) -> None:
        self._heuristic = heuristic
        self._game = heuristic.game
        self._seat = seat
        self._budget = budget
        self._refutations: dict[int, str] = {}
        self._saw_the_end = False

    def choose(self, guesses: Counter[State], actions: Sequence[str]) -> str:
        """The action that does best on average, over guesses at what the position is."""
        ranked = list(actions)
        for depth in range(_DEEPEST):
            self._saw_the_end = True
            values = self._try_each(guesses, ranked, depth)
            # The best so far is tried first, so even an unfinished pass can only improve on it.
            ranked[: len(values)] = sorted(values, key=values.__getitem__, reverse=True)
            if len(values) < len(ranked) or self._saw_the_end or abs(values[ranked[0]]) >= WIN:
                break
        return ranked[0]

    def _try_each(
        self, guesses: Counter[State], actions: Sequence[str], depth: int
    ) -> dict[str, float]:
        """The values of as many actions as the budget allows."""
        values: dict[str, float] = {}
        floor = -inf
        with suppress(BudgetSpent):
            for action in actions:
                total = sum(
                    count * self._value(self._game.advance(state, action), depth, floor, inf)
                    for state, count in guesses.items()
                )
                values[action] = total / guesses.total()
                if values[action] >= WIN:
                    break
                # An average needs exact values; a single position needs only "no better".
                if len(guesses) == 1:
                    floor = max(floor, values[action])
        return values

    def _value(self, state: State, depth: int, floor: float, ceiling: float) -> float:
        """The value of `state` if that is between the bounds; otherwise one beyond them."""
        self._budget.spend()
        seats = self._game.to_act(state)
        if not seats:
            # Depth to spare means an earlier end: hurry a win, and put off a loss.
            return self._heuristic.value(state, self._seat) * (1 + depth / 1000)
        if depth == 0:
            self._saw_the_end = False
            return self._heuristic.estimate(state, self._seat)
        (mover,) = seats
        below = depth if self._heuristic.is_follow_up(state) else depth - 1
        best = -inf if mover == self._seat else inf
        for action in self._in_order(state, mover, depth):
            value = self._value(self._game.advance(state, action), below, floor, ceiling)
            if mover == self._seat:
                best, floor = max(best, value), max(floor, value)
            else:
                best, ceiling = min(best, value), min(ceiling, value)
            if floor >= ceiling:
                self._refutations[depth] = action
                break
        return best

    def _in_order(self, state: State, mover: int, depth: int) -> Sequence[str]:
        """What refuted one line often refutes the next, so it goes first."""
        actions = self._heuristic.promising(state, mover)
        refutation = self._refutations.get(depth)
        if refutation is None or refutation not in actions:
            return actions
        place = actions.index(refutation)
        return [refutation, *actions[:place], *actions[place + 1 :]]
