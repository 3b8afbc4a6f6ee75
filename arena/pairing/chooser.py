"""Chooses the meetings that would do most to put a field in order."""

import math
from collections.abc import Collection, Iterable, Mapping
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.pairing.base import Table
from arena.rating import BETA
from arena.rating.match_ups import USUAL
from arena.rating.skills import Skills
from arena.rating.threads import one_thread
from arena.rating.truncation import Floats

_LUCK = 2 * BETA**2  # the variance of the gap between two performances


class Meeting(NamedTuple):
    """Bots that are to play once in every seat order."""

    bots: Table
    gain: float
    """About how many fewer pairs of bots are expected to be in the wrong order afterwards."""


def choose(
    skills: Skills,
    seats: int,
    count: int,
    *,
    random: Random,
    running: Iterable[Table] = (),
    met: Mapping[Table, int] | None = None,
    among: Collection[str] | None = None,
    including: str | None = None,
    match_ups: float = USUAL,
) -> list[Meeting]:
    """The next `count` meetings, each chosen as if those before it were `running`.

    The order that matters is that of `skills.bots`, and only those `among` them play. `met` counts
    each pair's meetings so far, and `including` is put in every meeting. None are chosen if too
    few may play. The fit knows nothing of `match_ups`, so the larger their spread is, the more
    opponents each bot gets.
    """
    places = {bot: place for place, bot in enumerate(skills.bots)}
    may_play = np.array([among is None or bot in among or bot == including for bot in places])
    if may_play.sum() < seats:
        return []
    values = _Values(skills, seats, may_play, match_ups, random)
    for pair, meetings in (met or {}).items():
        if all(bot in places for bot in pair):
            values.count_meetings([places[bot] for bot in pair], meetings)
    for table in running:
        values.expect([places[bot] for bot in table if bot in places])

    chosen = []
    for _ in range(count):
        group, gain = values.best(None if including is None else places[including])
        values.expect(group)
        chosen.append(Meeting(tuple(sorted(skills.bots[place] for place in group)), gain))
    return chosen


class _Values:
    """What a meeting of each pair is worth. It is worked out once, and then marked down."""

    def __init__(
        self,
        skills: Skills,
        seats: int,
        may_play: NDArray[np.bool_],
        match_ups: float,
        random: Random,
    ) -> None:
        self._seats = seats
        self._match_ups = max(match_ups, USUAL / 2)  # at 0, a pair could meet without end
        leads, variances = skills.gaps()
        # The precision that a match adds to a gap: most when it could go either way. The bell is
        # a close fit to the Fisher information of a win or a loss, averaged over the gap.
        spread = _LUCK + variances
        per_match = 2 / math.pi / _LUCK * np.exp(-(leads**2) / (2.4 * spread))
        per_match *= np.sqrt(_LUCK / spread)
        self._precision = per_match * math.factorial(seats) * 2 / seats
        np.fill_diagonal(variances, 0)
        self._gains = _sensitivity(skills) * self._precision / (1 + self._precision * variances)
        # Names must not decide between equal choices.
        jitter = np.random.default_rng(random.getrandbits(64)).random(self._gains.shape)
        self._gains = np.outer(may_play, may_play) * (self._gains + 1e-30) * (1 + 1e-3 * jitter)
        np.fill_diagonal(self._gains, 0)
        self._meetings = np.zeros_like(self._gains)

        # A bot's own doubt, apart from what it shares with its neighbours.
        self._variance = variances.min(axis=1, where=variances > 0, initial=math.inf) / 2
        self._left = np.ones(len(leads))
        """By bot, the share of its variance that the meetings in hand will leave."""
        self._best_gain = self._gains.max(axis=1)

    def count_meetings(self, group: list[int], meetings: int) -> None:
        for a, b in combinations(group, 2):
            self._meetings[a, b] = self._meetings[b, a] = self._meetings[a, b] + meetings

    def expect(self, group: list[int]) -> None:
        self.count_meetings(group, 1)
        for bot in group:
            learnt = self._variance[bot] * self._precision[bot, group].sum()
            self._left[bot] = 1 / (1 / self._left[bot] + learnt)

    def best(self, first: int | None) -> tuple[list[int], float]:
        """The bot with most to gain, unless one is given, and its best opponents."""
        while first is None:
            # Gains only fall, so an old figure is a bound, and most need no second look.
            bot = int(self._best_gain.argmax())
            self._best_gain[bot] = self._row(bot).max()
            if self._best_gain[bot] >= self._best_gain.max():
                first = bot
        group, gain = [first], 0.0
        while len(group) < self._seats:
            gains = np.sum([self._row(bot) for bot in group], axis=0)
            gains[group] = -1
            group.append(int(gains.argmax()))
            gain += float(gains.max())
        return group, gain

    def _row(self, bot: int) -> Floats:
        worn = 1 + self._meetings[bot] * self._precision[bot] * self._match_ups**2
        row: Floats = self._gains[bot] * self._left[bot] * self._left / worn**2
        return row


@one_thread()
def _sensitivity(skills: Skills) -> Floats:
    """By pair, the misordered pairs that would be saved by each unit of precision on its gap."""
    leads, variances = skills.gaps()
    # Only pairs that are within about a standard error of each other are likely to change places.
    weights = np.exp(-(leads**2) / variances) / (4 * variances)
    laplacian = np.diag(weights.sum(axis=1)) - weights
    moved = skills.covariance @ laplacian @ skills.covariance
    own = np.diag(moved)
    sensitivity: Floats = np.maximum(own[:, None] + own - 2 * moved, 0)
    return sensitivity
