"""Expectation propagation over all of one game's outcomes at once.

The unknowns are the bots' skills followed by the seats' edges, under one joint normal belief.
An outcome lists its seats from first place to last, and says of each gap between neighbouring
performances that it was a win or a tie. A *site* is the normal factor that stands in for one such
statement. Equal outcomes share their sites, so the work doesn't grow with the number of matches.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.rating import BETA
from arena.rating.truncation import Floats, truncate

_TOLERANCE = 1e-7
_MOST_STEPS = 2000


class Outcomes(NamedTuple):
    """The different ways in which matches ended. The first axis of each array is the outcome."""

    unknowns: NDArray[np.intp]
    """Which unknowns an outcome involves."""
    loadings: Floats
    """For each gap, how much each of those unknowns adds to it."""
    tied: NDArray[np.bool_]
    """For each gap."""
    counts: Floats


class Propagation:
    """The belief about the unknowns, and the sites that it is the product of."""

    def __init__(self, outcomes: Outcomes, prior_mean: Floats, prior_sigma: Floats) -> None:
        self._outcomes = outcomes
        self._prior_precision = np.diag(prior_sigma**-2)
        self._prior_information = prior_mean * prior_sigma**-2
        unknowns = outcomes.unknowns
        self._cells = unknowns[:, :, None] * len(prior_mean) + unknowns[:, None, :]
        gaps = outcomes.tied.shape[1]
        # Neighbouring gaps share a performance, and so its luck.
        self._noise = BETA**2 * (2 * np.eye(gaps) - np.eye(gaps, k=1) - np.eye(gaps, k=-1))
        # Each site is a precision and a precision-weighted mean.
        self._sites = np.zeros((2, *outcomes.tied.shape))
        self.pull = np.zeros(outcomes.tied.shape)
        """By site, how fast one match's log-probability grows with the draw margin."""
        self._multiply_sites()

    def settle(self, margin: float) -> bool:
        """Refine the sites from where they stand until the belief stops moving. True if it did."""
        damping = 1.0
        last_move = np.zeros(2 * len(self.mean))
        for _ in range(_MOST_STEPS):
            before = self._summary()
            self._sites += damping * (self._refined_sites(margin) - self._sites)
            self._multiply_sites()
            move = (self._summary() - before) / damping
            if np.abs(move).max() < _TOLERANCE:
                return True
            # Lopsided records overshoot and swing back, unless the steps are shortened.
            swung_back = move @ last_move < -0.5 * (last_move @ last_move)
            damping = damping / 2 if swung_back else min(1.0, damping * 1.2)
            last_move = move
        return False

    def _summary(self) -> Floats:
        return np.concatenate([self.mean, np.sqrt(np.diag(self.covariance))])

    def _multiply_sites(self) -> None:
        """Set the belief to the prior times every site, once for each match."""
        unknowns, loadings, tied, counts = self._outcomes
        precision, information = self._sites
        # What a site says of performances reaches the skills blurred by luck.
        self._blur = np.linalg.inv(np.eye(tied.shape[1]) + precision[:, :, None] * self._noise)
        carried = counts[:, None, None] * (loadings.swapaxes(1, 2) @ self._blur)
        precisions = (carried * precision[:, None, :]) @ loadings
        informations = _apply(carried, information)

        size = len(self._prior_information)
        total_precision = np.bincount(self._cells.ravel(), precisions.ravel(), size * size)
        total_information = np.bincount(unknowns.ravel(), informations.ravel(), size)
        self.covariance = np.linalg.inv(self._prior_precision + total_precision.reshape(size, size))
        self.mean: Floats = self.covariance @ (self._prior_information + total_information)

    def _refined_sites(self, margin: float) -> Floats:
        """Each site as it should be, given all the others."""
        mean, variance = self._cavities()
        deviation = np.sqrt(variance)
        shift, shrink, pull = truncate(mean / deviation, margin / deviation, self._outcomes.tied)
        self.pull = pull / deviation
        remaining = variance * (1 - shrink)
        return np.stack([shrink / remaining, (mean * shrink + deviation * shift) / remaining])

    def _cavities(self) -> tuple[Floats, Floats]:
        """The mean and variance of each gap in one match, with that match's site for it removed."""
        unknowns, loadings, _, _ = self._outcomes
        precision, information = self._sites
        from_skills = self._blur.swapaxes(1, 2) @ loadings
        from_luck = self._noise @ self._blur
        mean = _apply(from_skills, self.mean[unknowns]) + _apply(from_luck, information)
        spread = from_skills @ self.covariance.take(self._cells)
        variance = np.einsum("ogu,ogu->og", spread, from_skills) + np.einsum("ogg->og", from_luck)

        cavity_variance = 1 / (1 / variance - precision)
        return cavity_variance * (mean / variance - information), cavity_variance


def _apply(matrices: Floats, vectors: Floats) -> Floats:
    products: Floats = np.einsum("oij,oj->oi", matrices, vectors)
    return products
