"""A joint belief about the bots' skills, and what can be said from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from arena.rating import MU, SIGMA, SURE
from arena.rating.truncation import Floats


@dataclass(frozen=True, eq=False)
class Skills:
    """A normal distribution over the skills of `bots`, in that order."""

    bots: tuple[str, ...]
    mean: Floats
    covariance: Floats

    @classmethod
    def unknown(cls, bots: Sequence[str]) -> "Skills":
        """The belief before any match."""
        return cls(tuple(bots), np.full(len(bots), MU), np.eye(len(bots)) * SIGMA**2)

    @classmethod
    def average(cls, games: Sequence["Skills"]) -> "Skills":
        """The same bots' mean skills over independent games."""
        mean = np.mean([game.mean for game in games], axis=0)
        covariance = np.mean([game.covariance for game in games], axis=0) / len(games)
        return cls(games[0].bots, mean, covariance)

    @property
    def sigma(self) -> Floats:
        return np.sqrt(np.diag(self.covariance))

    def centred(self) -> "Skills":
        """Skills measured from the field's mean, on which results have no bearing."""
        with_mean = self.covariance.mean(axis=0)
        covariance = self.covariance - with_mean[:, None] - with_mean + with_mean.mean()
        return Skills(self.bots, self.mean - self.mean.mean() + MU, covariance)

    def among(self, bots: Sequence[str]) -> "Skills":
        """This belief widened to `bots`, knowing nothing of the newcomers."""
        wider = Skills.unknown(bots)
        places = {bot: place for place, bot in enumerate(bots)}
        known = [places[bot] for bot in self.bots]
        wider.mean[known] = self.mean
        wider.covariance[np.ix_(known, known)] = self.covariance
        return wider

    def chances(self) -> Floats:
        """The chance that the row's bot is stronger than the column's."""
        variances = np.diag(self.covariance)
        lead_variances = variances[:, None] + variances - 2 * self.covariance
        np.fill_diagonal(lead_variances, math.inf)
        chances: Floats = ndtr((self.mean[:, None] - self.mean) / np.sqrt(lead_variances))
        return chances

    def rank_ranges(self) -> list[tuple[int, int]]:
        """By bot, its best and worst rank among the bots that it can't be told apart from."""
        surely_stronger = self.chances() > SURE
        best = 1 + surely_stronger.sum(axis=0)
        worst = len(self.bots) - surely_stronger.sum(axis=1)
        return list(zip(best.tolist(), worst.tolist(), strict=True))
