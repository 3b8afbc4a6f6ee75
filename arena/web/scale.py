"""The axis on which ratings are drawn."""

import math
from collections.abc import Iterable

from arena.results.leaderboard import Row

SIGMAS = 2
"""How far an error bar reaches on each side."""

_STEPS = (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)
_MOST_TICKS = 5


class Scale:
    """Wide enough for the error bars of these rows."""

    def __init__(self, rows: Iterable[Row]) -> None:
        ends = [row.mu + side * SIGMAS * row.sigma for row in rows for side in (-1, 1)] or [0]
        margin = max(0.06 * (max(ends) - min(ends)), _STEPS[0])
        self._low, self._high = min(ends) - margin, max(ends) + margin
        step = next((s for s in _STEPS if self._high - self._low <= _MOST_TICKS * s), _STEPS[-1])
        multiples = range(math.ceil(self._low / step), math.floor(self._high / step) + 1)
        self.ticks = {f"{n * step:g}": self.at(n * step) for n in multiples}

    def at(self, rating: float) -> str:
        return f"{(rating - self._low) / (self._high - self._low):.1%}"

    def bar(self, row: Row) -> tuple[str, str, str]:
        """Where its error bar starts, its rating lies, and the bar ends."""
        reach = SIGMAS * row.sigma
        return self.at(row.mu - reach), self.at(row.mu), self.at(row.mu + reach)
