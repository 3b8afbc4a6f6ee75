"""Batch TrueSkill: one fit to all of a game's matches, whatever their order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arena.model.results import Result
from arena.rating import BETA
from arena.rating.margin import fit_margin, margin_doubt
from arena.rating.propagation import Outcomes, Propagation
from arena.rating.skills import Skills

EDGE_SIGMA = BETA
"""How large a seat's edge is expected to be, before any match."""


@dataclass(frozen=True)
class Fit:
    """All that the fit learnt about one game."""

    skills: Skills
    margin: float
    """Performances closer than this are a tie."""
    edges: tuple[float, ...]
    """By seat, the skill that sitting there is worth over the mean of the others."""
    settled: bool


def fit_batch(
    counts: Mapping[Result, int],
    *,
    prior: Skills | None = None,
    margin: float | None = None,
    edge_sigma: float = EDGE_SIGMA,
) -> Fit:
    """Fit skills to how often each of one game's results happened. There must be one at least.

    The draw margin is fitted too, unless it is given. The bots in `prior` are taken as independent.
    """
    # Floating-point sums depend on their order, so the order is fixed here.
    results = sorted(counts)
    prior = prior or Skills.unknown(sorted({bot for result in results for bot in result.bots}))
    size, seats = len(prior.bots), len(results[0].bots)
    # A forfeit is a loss, but says nothing of the seats or of how often the game is drawn.
    played_out = np.array([not any(result.forfeited) for result in results])
    outcomes = _outcomes(results, counts, prior.bots, played_out)
    belief = Propagation(
        outcomes,
        prior_mean=np.concatenate([prior.mean, np.zeros(seats)]),
        prior_sigma=np.concatenate([prior.sigma, np.full(seats, edge_sigma)]),
    )
    doubt = np.zeros(size + seats)
    if margin is None:
        margin = fit_margin(belief, outcomes.counts * played_out)
        doubt = margin_doubt(belief, outcomes.counts * played_out, margin)
    settled = belief.settle(margin)

    covariance = belief.covariance + np.outer(doubt, doubt)
    skills = Skills(prior.bots, belief.mean[:size], covariance[:size, :size])
    edges = belief.mean[size:] * seats / (seats - 1)  # as they sum to zero
    return Fit(skills, margin, tuple(edges.tolist()), settled)


def _outcomes(
    results: Sequence[Result],
    counts: Mapping[Result, int],
    bots: Sequence[str],
    played_out: NDArray[np.bool_],
) -> Outcomes:
    places = {bot: place for place, bot in enumerate(bots)}
    seated = np.array([[places[bot] for bot in result.bots] for result in results])
    ranks = np.array([result.ranks for result in results])
    # Tied seats stay in seat order, as in the online update.
    finish = np.argsort(ranks, axis=1, kind="stable")
    seats = ranks.shape[1]
    gaps = np.eye(seats - 1, seats) - np.eye(seats - 1, seats, k=1)
    of_skills = np.broadcast_to(gaps, (len(results), *gaps.shape))
    of_edges = gaps * played_out[:, None, None]
    return Outcomes(
        unknowns=np.hstack([np.take_along_axis(seated, finish, axis=1), len(bots) + finish]),
        loadings=np.concatenate([of_skills, of_edges], axis=2),
        tied=np.diff(np.sort(ranks, axis=1), axis=1) == 0,
        counts=np.array([counts[result] for result in results], dtype=float),
    )
