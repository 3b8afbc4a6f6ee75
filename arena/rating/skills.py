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
        """Mean skills over independent games. Nothing is known of a bot in a game that lacks it."""
        total = cls.unknown(sorted({bot for game in games for bot in game.bots}))
        places = {bot: place for place, bot in enumerate(total.bots)}
        mean, covariance = total.mean, total.covariance / len(games)
        for game in games:
            known = [places[bot] for bot in game.bots]
            mean[known] += (game.mean - MU) / len(games)
            beyond_prior = game.covariance - np.eye(len(known)) * SIGMA**2
            covariance[np.ix_(known, known)] += beyond_prior / len(games) ** 2
        return cls(total.bots, mean, covariance)

    @property
    def sigma(self) -> Floats:
        sigma: Floats = np.sqrt(np.diag(self.covariance).clip(0))
        return sigma

    def centred(self) -> "Skills":
        """Skills measured from the field's mean, on which results have no bearing."""
        with_mean = self.covariance.mean(axis=0)
        covariance = self.covariance - with_mean[:, None] - with_mean + with_mean.mean()
        return Skills(self.bots, self.mean - self.mean.mean() + MU, covariance)

    def anchored(self, anchor: str) -> "Skills":
        """Skills measured from one bot's, which stands at `MU` beyond doubt."""
        at = self.bots.index(anchor)
        with_it = self.covariance[at]
        covariance = self.covariance - with_it[:, None] - with_it + with_it[at]
        return Skills(self.bots, self.mean - self.mean[at] + MU, covariance)

    def among(self, bots: Sequence[str]) -> "Skills":
        """This belief about `bots` alone, knowing nothing of those that are new to it."""
        if tuple(bots) == self.bots:
            return self
        skills = Skills.unknown(bots)
        places = {bot: place for place, bot in enumerate(self.bots)}
        new = [place for place, bot in enumerate(bots) if bot in places]
        old = [places[bot] for bot in bots if bot in places]
        skills.mean[new] = self.mean[old]
        skills.covariance[np.ix_(new, new)] = self.covariance[np.ix_(old, old)]
        return skills

    def gaps(self) -> tuple[Floats, Floats]:
        """The mean and the variance of the row's lead over the column; infinite over itself."""
        variances = np.diag(self.covariance)
        lead_variances = variances[:, None] + variances - 2 * self.covariance
        np.fill_diagonal(lead_variances, math.inf)
        return self.mean[:, None] - self.mean, lead_variances

    def chances(self) -> Floats:
        """The chance that the row's bot is stronger than the column's."""
        leads, variances = self.gaps()
        chances: Floats = ndtr(leads / np.sqrt(variances))
        return chances

    def settled(self, sure: float = SURE) -> float:
        """The share of the pairs of bots whose order is sure."""
        pairs = math.comb(len(self.bots), 2)
        return int((self.chances() > sure).sum()) / pairs if pairs else 0.0
