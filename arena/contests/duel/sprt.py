"""The generalised sequential probability ratio test, as Fishtest and fastchess use it.

Each hypothesis fixes only the expected score. It is represented by the likeliest distribution of
results with that mean, so the test needs no model of draws or of the seats' edge.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from arena.contests.duel.elo import expected_score, scores_of
from arena.model.errors import InputError

_MOST_ELO = 1000
_UNSEEN = 1e-3
"""Stands in for a count of zero, so that every mean has a distribution."""


@dataclass(frozen=True)
class Sprt:
    """H0: the lead is `elo0`. H1: it is `elo1`."""

    elo0: float
    elo1: float
    alpha: float
    """The most chance of accepting H1 when H0 is true."""
    beta: float
    """The most chance of accepting H0 when H1 is true."""

    def __post_init__(self) -> None:
        for flag, elo in (("--elo0", self.elo0), ("--elo1", self.elo1)):
            if not abs(elo) <= _MOST_ELO:
                raise InputError(f"{flag} must be from -{_MOST_ELO} to {_MOST_ELO}, not {elo:g}")
        if self.elo0 >= self.elo1:
            raise InputError(f"--elo0 ({self.elo0:g}) must be below --elo1 ({self.elo1:g})")
        for flag, chance in (("--alpha", self.alpha), ("--beta", self.beta)):
            if not 0 < chance < 0.5:
                raise InputError(f"{flag} must be above 0 and below 0.5, not {chance:g}")

    @property
    def lower(self) -> float:
        """The log-likelihood ratio at which H0 is accepted."""
        return math.log(self.beta / (1 - self.alpha))

    @property
    def upper(self) -> float:
        """The log-likelihood ratio at which H1 is accepted."""
        return math.log((1 - self.beta) / self.alpha)

    def llr(self, counts: Sequence[float]) -> float:
        """The log-likelihood ratio of H1 to H0, for counts as `estimate_elo` takes them."""
        padded = [count or _UNSEEN for count in counts]
        under_h0 = _log_likelihood(padded, expected_score(self.elo0))
        under_h1 = _log_likelihood(padded, expected_score(self.elo1))
        return under_h1 - under_h0


def _log_likelihood(counts: Sequence[float], mean: float) -> float:
    """Of the likeliest distribution with this mean, relative to the observed frequencies.

    It divides each frequency by 1 + tilt × (score − mean), for the tilt that gives that mean.
    """
    terms = [(count, score - mean) for count, score in zip(counts, scores_of(counts), strict=True)]
    # Bisection, because importing scipy for one root would take longer than a short duel.
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(40):
        tilt = (low + high) / 2
        if sum([count * offset / (1 + tilt * offset) for count, offset in terms]) > 0:
            low = tilt
        else:
            high = tilt
    return -sum(count * math.log1p(tilt * offset) for count, offset in terms)
