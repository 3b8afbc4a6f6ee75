"""Simultaneous perturbation stochastic approximation (Spall, 1992), with no I/O.

For each pair of matches, every parameter is nudged up for one player and down for the other, or
the other way round, at random. All then move a little towards the winner's values.
"""

import math
from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean

from arena.config.parameters import Range
from referee.seeds import derive_seed

Values = dict[str, float]

# As shares of a range. They are far larger than a chess engine's, which has 100,000 matches to
# gain 5 Elo in. Neither depends on the number of matches, so a run can be made longer.
_NUDGE, _STEP = 0.2, 0.02
_NUDGE_DECAY, _STEP_DECAY = 0.101, 0.602  # Spall's
_DECAY_PAIRS = 100
_DIGITS = 4


class Spsa:
    def __init__(self, ranges: Sequence[Range], seed: int) -> None:
        self.ranges, self._seed = ranges, seed
        self._course = [[(r.start - r.low) / (r.high - r.low) for r in ranges]]

    @property
    def pairs(self) -> int:
        """How many it has learnt from."""
        return len(self._course) - 1

    def players(self, pair: int, after: int) -> tuple[Values, Values]:
        """The two sets of values for a pair, around those that it had `after` so many pairs."""
        random = Random(derive_seed(self._seed, "tune", pair))
        nudges = [
            random.choice((-1, 1)) * _decayed(_NUDGE, _NUDGE_DECAY, pair) for _ in self.ranges
        ]
        around = list(zip(self._course[after], nudges, strict=True))
        return self._values([x + n for x, n in around]), self._values([x - n for x, n in around])

    def learn(self, first: Mapping[str, float], second: Mapping[str, float], lead: float) -> None:
        """`lead` is from -1 if the `first` values lost both matches, to 1 if they won both."""
        step = lead * _decayed(_STEP, _STEP_DECAY, self.pairs)
        signs = (math.copysign(1, first[r.name] - second[r.name]) for r in self.ranges)
        moved = (x + step * sign for x, sign in zip(self._course[-1], signs, strict=True))
        self._course.append([_within(x) for x in moved])

    @property
    def best(self) -> Values:
        """The mean of the later half of the course, which evens out the luck of single pairs."""
        later = self._course[self.pairs // 2 :]
        return self._values([fmean(column) for column in zip(*later, strict=True)])

    def after(self, pairs: int) -> Values:
        return self._values(self._course[pairs])

    def _values(self, shares: Sequence[float]) -> Values:
        values = {}
        for (name, _, low, high), share in zip(self.ranges, shares, strict=True):
            places = _DIGITS - 1 - math.floor(math.log10(high - low))
            values[name] = float(min(max(round(low + share * (high - low), places), low), high))
        return values


def _decayed(first: float, power: float, pair: int) -> float:
    return first / math.pow(1 + pair / _DECAY_PAIRS, power)


def _within(share: float) -> float:
    return min(max(share, 0), 1)
