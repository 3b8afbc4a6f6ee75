"""How settled the ranking is, for the progress line."""

import time
from collections.abc import Sequence

from arena.pairing import Plan
from arena.results.store import Store

_LEAST_PAUSE = 2.0
_PAUSE_PER_SECOND = 200
"""The fit shares the machine with bots that are on the clock, so it gets 0.5% of a core."""


class Settledness:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._due = 0.0
        self._share: float | None = None
        self._is_stale = True

    def share(self, plans: Sequence[Plan], has_news: bool) -> float | None:
        """The share of pairs of bots whose order was sure at the last look, over all games."""
        # The first call loads numpy and scipy, while the bots are starting and no clock runs.
        from arena.rating.estimate import evidence_of

        self._is_stale |= has_news
        if self._is_stale and (began := time.monotonic()) >= self._due:
            if not (tallies := self._store.tallies()):
                return None
            shares = [evidence_of(tallies, plan.game, plan.active).settled() for plan in plans]
            self._share, self._is_stale = sum(shares) / len(shares), False
            self._due = began + max(_LEAST_PAUSE, _PAUSE_PER_SECOND * (time.monotonic() - began))
        return self._share
