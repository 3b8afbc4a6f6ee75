"""Batch TrueSkill: one fit to all of a game's matches, whatever their order."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from arena.model.results import Result
from arena.rating import BETA
from arena.rating.margin import fit_margin, margin_doubt
from arena.rating.outcomes import outcomes_of
from arena.rating.propagation import Propagation
from arena.rating.skills import Skills
from arena.rating.threads import one_thread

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
    converged: bool


@one_thread()
def fit_batch(
    counts: Mapping[Result, float],
    *,
    prior: Skills | None = None,
    margin: float | None = None,
    edge_sigma: float = EDGE_SIGMA,
    on_step: Callable[[], None] = lambda: None,
) -> Fit:
    """Fit skills to how often each of one game's results happened. There must be one at least.

    The draw margin is fitted too, unless it is given. The bots in `prior` are taken as independent.
    """
    prior = prior or Skills.unknown(sorted({bot for result in counts for bot in result.bots}))
    outcomes = outcomes_of(counts, prior.bots)
    size, seats = len(prior.bots), len(outcomes.bots)
    belief = Propagation(
        outcomes,
        prior_mean=np.concatenate([prior.mean, np.zeros(seats)]),
        prior_sigma=np.concatenate([prior.sigma, np.full(seats, edge_sigma)]),
        on_step=on_step,
    )
    is_given = margin is not None
    if margin is None:
        margin = fit_margin(belief)
    belief.converge(margin)
    belief.update_covariance()
    doubt = np.zeros(size) if is_given else margin_doubt(belief, margin)[:size]
    converged = belief.converge(margin)

    covariance = belief.covariance[:size, :size] + np.outer(doubt, doubt)
    edges = belief.mean[size:] * seats / (seats - 1)  # as they sum to zero
    skills = Skills(prior.bots, belief.mean[:size], covariance)
    return Fit(skills, margin, tuple(edges.tolist()), converged)
