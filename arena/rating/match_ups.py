"""How far results stray from what skills alone would give, because styles matter."""

import math
from collections.abc import Mapping
from itertools import combinations

import numpy as np
from scipy.special import ndtr

from arena.model.results import Result
from arena.rating import BETA
from arena.rating.batch import Fit

USUAL = 0.1 * BETA
"""The spread that is assumed until results say otherwise."""

_LUCK = math.sqrt(2) * BETA  # the standard deviation of a gap between equals
_DOUBT = 0.035 * BETA**2  # of the square of `USUAL`


def match_up_spread(counts: Mapping[Result, float], fit: Fit) -> float:
    """The standard deviation of what one opponent adds to a bot's skill.

    It compares each pair's points with those that `fit` expects. What luck can't explain is this.
    """
    places = {bot: place for place, bot in enumerate(fit.skills.bots)}
    rows = [
        (places[result.bots[a]], places[result.bots[b]], a, b, result.ranks[b] - result.ranks[a], n)
        for result, n in sorted(counts.items())
        for a, b in combinations(range(len(result.bots)), 2)
    ]
    *columns, matches = np.array(rows).T
    bot, rival, seat, rivals_seat, ahead = np.array(columns, int)
    edges = np.array(fit.edges) * (1 - 1 / len(fit.edges))
    leads, variances = fit.skills.gaps()
    lead = leads[bot, rival] + edges[seat] - edges[rivals_seat]

    bounds = np.array([lead - fit.margin, lead + fit.margin]) / _LUCK
    wins, wins_or_ties = ndtr(bounds)
    expected = (wins + wins_or_ties) / 2
    scatter = wins + (wins_or_ties - wins) / 4 - expected**2 + 1e-9
    slope = np.exp(-(bounds**2) / 2).mean(axis=0) / (_LUCK * math.sqrt(2 * math.pi))
    surprise = ((np.sign(ahead) + 1) / 2 - expected) * np.sign(rival - bot)

    # By pair: how hard its results pull on its gap, and the variance that luck gives that pull.
    keys = np.minimum(bot, rival) * len(places) + np.maximum(bot, rival)
    pairs, pair = np.unique(keys, return_inverse=True)
    pull = np.bincount(pair, matches * surprise * slope / scatter)
    by_luck = np.bincount(pair, matches * slope**2 / scatter)
    by_luck *= 1 - (by_luck * variances.flat[pairs]).clip(max=1)  # the fit has absorbed some

    evidence = (pull**2 - by_luck).sum() / 2 + USUAL**2 / _DOUBT**2
    return math.sqrt(max(0, evidence / ((by_luck**2).sum() / 2 + 1 / _DOUBT**2)))
