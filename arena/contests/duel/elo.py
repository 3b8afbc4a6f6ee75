"""Logistic Elo, with error bars.

`counts` says how many trials ended in each of some evenly spaced scores from 0 to 1: five for
pairs of matches, three for single ones.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

_Z95 = NormalDist().inv_cdf(0.975)


class Elo(NamedTuple):
    """An estimate and its 95% interval. Any of them can be infinite."""

    estimate: float
    low: float
    high: float

    @property
    def error(self) -> float:
        return (self.high - self.low) / 2


def expected_score(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def scores_of(counts: Sequence[float]) -> list[float]:
    return [index / (len(counts) - 1) for index in range(len(counts))]


def estimate_elo(counts: Sequence[float]) -> Elo:
    trials = sum(counts)
    if not trials:
        return Elo(0.0, -math.inf, math.inf)
    outcomes = list(zip(counts, scores_of(counts), strict=True))
    mean = sum(count * score for count, score in outcomes) / trials
    variance = sum(count * (score - mean) ** 2 for count, score in outcomes) / trials
    margin = _Z95 * math.sqrt(variance / trials)
    # Equal results show no variance, yet one never seen may have a chance of up to 3 in `trials`.
    unseen = 3 / trials
    low = mean - max(margin, unseen * mean)
    high = mean + max(margin, unseen * (1 - mean))
    return Elo(_elo(mean), _elo(low), _elo(high))


def _elo(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))
