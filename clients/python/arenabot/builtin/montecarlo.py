"""Monte Carlo tree search, which needs nothing but a game's rules.

Each playout starts from a fresh guess at what is hidden. Every seat keeps its own statistics and
chooses for itself, so secret decisions and any number of seats need no special care. Chance
draws by its weights.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from math import log, sqrt
from typing import Any, NamedTuple

from arenabot import Turn
from arenabot.builtin.budget import Budget, BudgetSpent
from arenabot.builtin.heuristics.base import points
from referee.game import CHANCE

_SAMPLE = 12
"""How many actions are drawn where there are too many to list."""
_QUICK_PLAYOUT = 4
"""How many positions a game's own quick playout counts for."""


class Tried(NamedTuple):
    """How one action has fared."""

    playouts: int
    mean: float


class _Choice:
    """One seat's actions in one position, and how each has fared."""

    def __init__(self, actions: Sequence[str]) -> None:
        self.untried = list(dict.fromkeys(actions))
        self.visits: Counter[str] = Counter()
        self.points: dict[str, float] = {}

    def pick(self) -> str:
        """Each action once; then the best, with a bonus for the seldom tried (UCB1)."""
        if self.untried:
            return self.untried.pop()
        doubt = log(self.visits.total())
        return max(self.visits, key=lambda a: self._mean(a) + sqrt(doubt / self.visits[a]))

    def record(self, action: str, result: float) -> None:
        self.visits[action] += 1
        self.points[action] = self.points.get(action, 0) + result

    def best(self) -> str | None:
        return max(self.visits, key=lambda a: (self.visits[a], self.points[a]), default=None)

    def _mean(self, action: str) -> float:
        return self.points[action] / self.visits[action]


class MonteCarlo:
    def __init__(self, turn: Turn, budget: Budget) -> None:
        self._turn = turn
        self._game = turn.rules
        self._budget = budget
        self._root = self._shuffled(turn.legal_actions)
        self._tree: dict[tuple[Any, int], _Choice] = {}

    def choose(self) -> str:
        with suppress(BudgetSpent):
            while True:
                self._simulate(self._turn.imagine())
        return self._root.best() or self._turn.random.choice(self._turn.legal_actions)

    def tried(self) -> dict[str, Tried]:
        """After `choose`, the actions that were played out."""
        root = self._root
        return {action: Tried(n, root.points[action] / n) for action, n in root.visits.items()}

    def _simulate(self, state: Any) -> None:
        """Follow the tree until it grows, play on at random, and credit the result."""
        # This seat can't tell the guesses apart, so it has one choice for all of them.
        self._tree[state, self._turn.seat] = self._root
        path: list[tuple[int, _Choice, str]] = []
        growing = False
        while not growing and (seats := self._game.to_act(state)):
            self._budget.spend()
            if seats[0] == CHANCE:
                actions = [self._random_action(state, seat) for seat in seats]
            else:
                choices = [self._choice(state, seat) for seat in seats]
                growing = any(choice.untried for choice in choices)
                actions = [choice.pick() for choice in choices]
                path += zip(seats, choices, actions, strict=True)
            state = self._game.advance(state, *actions)
        ranks = self._play_out(state)
        for seat, choice, action in path:
            choice.record(action, points(ranks, seat))

    def _play_out(self, state: Any) -> tuple[int, ...]:
        game = self._game
        if ranks := game.quick_playout(state, self._turn.random):
            for _ in range(_QUICK_PLAYOUT):
                self._budget.spend()
            return ranks
        while seats := game.to_act(state):
            self._budget.spend()
            state = game.advance(state, *[self._random_action(state, seat) for seat in seats])
        ranks = game.ranks(state)
        assert ranks is not None
        return ranks

    def _choice(self, state: Any, seat: int) -> _Choice:
        if (state, seat) not in self._tree:
            actions = self._game.legal_actions(state, seat)
            if actions is None:
                actions = [self._random_action(state, seat) for _ in range(_SAMPLE)]
            self._tree[state, seat] = self._shuffled(actions)
        return self._tree[state, seat]

    def _shuffled(self, actions: Sequence[str]) -> _Choice:
        return _Choice(self._turn.random.sample(actions, len(actions)))

    def _random_action(self, state: Any, seat: int) -> str:
        return self._game.random_action(state, seat, self._turn.random)
