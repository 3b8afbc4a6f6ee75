"""Expectation propagation over all of one game's outcomes at once.

The unknowns are the bots' skills followed by the seats' edges, under one joint normal belief.
An outcome is a few comparisons between seats' performances, each a win or a tie. A *site* is the
normal factor that stands in for one comparison. Equal outcomes share their sites, so the work
doesn't grow with the number of matches.

The last axis of every array is the outcome, and the axes before it are seats.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack

from arena.rating import BETA
from arena.rating.outcomes import Outcomes
from arena.rating.truncation import Floats, truncate

_TOLERANCE = 1e-7
_MOST_STEPS = 2000

# The covariance takes cubic time. With more unknowns than this it is reused from step to step,
# until some bot's precision has changed by this share.
_MANY_UNKNOWNS = 150
_STALE = 0.1


class Propagation:
    """The belief about the unknowns, and the sites that it is the product of."""

    def __init__(
        self,
        outcomes: Outcomes,
        prior_mean: Floats,
        prior_sigma: Floats,
        on_step: Callable[[], None],
    ) -> None:
        self._on_step = on_step
        self.outcomes = outcomes
        self._prior_mean = prior_mean
        self._prior_precision = prior_sigma**-2
        # Each site is a precision and a precision-weighted mean.
        self._sites = np.zeros((2, len(outcomes.tied)))
        self.pull = np.zeros(len(outcomes.tied))
        """By comparison, how fast its matches' log-probability grows with the draw margin."""
        self.mean = prior_mean
        self._gather_sites()
        self.update_covariance()

    def converge(self, margin: float) -> bool:
        """Refine the sites from where they stand until the belief stops moving. True if it did."""
        damping = 1.0
        last_move = np.zeros(2 * len(self.mean))
        for step in range(1, _MOST_STEPS):
            self._on_step()
            before = self._summary()
            self._sites += damping * (self._refined_sites(margin) - self._sites)
            self._gather_sites()
            drift = np.abs(self._own_precision / self._own_precision_then - 1).max()
            if len(self.mean) <= _MANY_UNKNOWNS or drift > _STALE or step % 50 == 0:
                self.update_covariance()
            self._update_mean()
            move = (self._summary() - before) / damping
            if np.abs(move).max() < _TOLERANCE:
                return True
            # Lopsided records overshoot and swing back, unless the steps are shortened.
            swung_back = move @ last_move < -0.5 * (last_move @ last_move)
            damping = damping / 2 if swung_back else min(1.0, damping * 1.2)
            last_move = move
        return False

    def update_covariance(self) -> None:
        """Set the covariance to that of the prior times every site, once for each match."""
        size, seats = len(self.mean), len(self.outcomes.bots)
        bots = self.outcomes.bots
        edges = np.broadcast_to(np.arange(size - seats, size)[:, None], bots.shape)
        cells = np.stack([a[:, None] * size + b for a in (bots, edges) for b in (bots, edges)])
        weights = np.broadcast_to(self._precision * self.outcomes.counts, cells.shape)
        sums = np.bincount(cells.ravel(), weights.ravel(), size * size)
        precision = np.asarray(sums, float).reshape(size, size)
        precision[np.diag_indices(size)] += self._prior_precision
        self.covariance = _invert(precision)
        self._seat_covariance: Floats = self.covariance.take(cells).sum(axis=0)
        self._own_precision_then = self._own_precision

    def _summary(self) -> Floats:
        return np.concatenate([self.mean, self._own_precision**-0.5])

    def _gather_sites(self) -> None:
        """Work out what the sites of one match say of the skills in its seats."""
        ahead, behind, outcome = self.outcomes.comparisons
        seats, outcomes = self.outcomes.bots.shape
        own = np.arange(seats), np.arange(seats)
        pairs = np.zeros((2, seats, seats, outcomes))
        pairs[:, ahead, behind, outcome] = self._sites
        precision = -pairs[0] - pairs[0].swapaxes(0, 1)
        precision[own] = -precision.sum(axis=0)
        self._information = pairs[1].sum(axis=1) - pairs[1].sum(axis=0)
        # What a site says of performances reaches the skills blurred by luck.
        self._blur = _invert_each(np.eye(seats)[:, :, None] + BETA**2 * precision)
        self._precision = _multiply(self._blur, precision)
        self._own_precision = self._prior_precision + self._total(self._precision[own])

    def _update_mean(self) -> None:
        """A Newton step, which is exact when the covariance is up to date."""
        from_sites = _apply(self._blur, self._information)
        slope = self._total(from_sites - _apply(self._precision, self._seat_means()))
        slope += self._prior_precision * (self._prior_mean - self.mean)
        self.mean = self.mean + self.covariance @ slope

    def _refined_sites(self, margin: float) -> Floats:
        """Each site as it should be, given all the others."""
        outcomes = self.outcomes
        mean, variance = self._cavities()
        deviation = np.sqrt(variance)
        reach = outcomes.widths / deviation
        shift, shrink, pull = truncate(mean / deviation, margin * reach, outcomes.tied)
        self.pull = pull * reach * outcomes.counts[outcomes.comparisons[2]]
        remaining = variance * (1 - shrink)
        return np.stack([shrink / remaining, (mean * shrink + deviation * shift) / remaining])

    def _cavities(self) -> tuple[Floats, Floats]:
        """The mean and variance of each compared gap in one match, with its own site removed."""
        a, b, outcome = self.outcomes.comparisons
        means = _apply(self._blur, self._seat_means() + BETA**2 * self._information)
        spread = _multiply(_multiply(self._blur, self._seat_covariance), self._blur)
        spread += BETA**2 * self._blur
        mean = means[a, outcome] - means[b, outcome]
        variance = spread[a, a, outcome] + spread[b, b, outcome] - 2 * spread[a, b, outcome]

        precision, information = self._sites
        cavity_variance = 1 / (1 / variance - precision)
        return cavity_variance * (mean / variance - information), cavity_variance

    def _seat_means(self) -> Floats:
        bots = self.outcomes.bots
        means: Floats = self.mean[bots] + self.mean[-len(bots) :, None]
        return means

    def _total(self, by_seat: Floats) -> Floats:
        """By unknown, the sum over all matches of a number for each seat."""
        bots = self.outcomes.bots
        weighted = by_seat * self.outcomes.counts
        by_bot = np.bincount(bots.ravel(), weighted.ravel(), len(self.mean) - len(bots))
        return np.concatenate([by_bot, weighted.sum(axis=1)])


def _apply(matrices: Floats, vectors: Floats) -> Floats:
    products: Floats = np.einsum("ijo,jo->io", matrices, vectors)
    return products


def _multiply(left: Floats, right: Floats) -> Floats:
    products: Floats = np.einsum("ijo,jko->iko", left, right)
    return products


def _invert(matrix: Floats) -> Floats:
    """For a positive definite matrix, which is overwritten."""
    factor, _ = lapack.dpotrf(matrix.T, overwrite_a=True)
    half, _ = lapack.dpotri(factor, overwrite_c=True)
    inverse: Floats = np.add(half, half.T, order="C")
    inverse[np.diag_indices(len(half))] /= 2
    return inverse


def _invert_each(matrices: Floats) -> Floats:
    """Gauss-Jordan on all at once: numpy's `inv` is ten times slower on many tiny matrices."""
    for k in range(len(matrices)):
        pivot, column = matrices[k, k].copy(), matrices[:, k].copy()
        matrices[:, k], matrices[k, k], column[k] = 0, 1, 0
        matrices[k] /= pivot
        matrices -= column[:, None] * matrices[k]
    return matrices
