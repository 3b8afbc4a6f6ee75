"""Is sigma honest? Tournaments are simulated from known skills, and the error bars checked.

With `pytest -s`, the coverage is printed.
"""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from scipy.special import ndtri

from arena.leaderboard.standings import standings
from arena.model.results import Tally
from arena.rating import BETA, MU, SIGMA
from arena.rating.batch import fit_batch
from tests.rating.matches import result


def margin_for(draws):
    """The margin within which two equals tie this often."""
    return ndtri((1 + draws) / 2) * np.sqrt(2) * BETA


def round_robin(random, skills, seats, rounds, margin, edge):
    seated = np.array(list(permutations(range(len(skills)), seats)) * rounds)
    performances = random.normal(skills[seated], BETA)
    performances[:, 0] += edge
    finish = np.argsort(-performances)
    gaps = -np.diff(np.take_along_axis(performances, finish, axis=1))
    places = 1 + np.cumsum(np.pad(gaps > margin, [(0, 0), (1, 0)]), axis=1)
    ranks = np.take_along_axis(places, np.argsort(finish), axis=1)
    counts = Counter(zip(map(tuple, seated.tolist()), map(tuple, ranks.tolist()), strict=True))
    return {result([f"{bot:02}" for bot in bots], r): n for (bots, r), n in counts.items()}


@pytest.mark.parametrize("edge", [0, 3])
@pytest.mark.parametrize("draws", [0.1, 0.6])
@pytest.mark.parametrize(("seats", "bots", "rounds", "events"), [(2, 16, 5, 40), (3, 8, 1, 40)])
@pytest.mark.slow
def test_two_sigma_cover_the_true_skill(seats, bots, rounds, events, draws, edge):
    random = np.random.default_rng([seats, round(100 * draws), edge])
    covered = []
    for _ in range(events):
        truth = random.normal(MU, SIGMA, bots)
        counts = round_robin(random, truth, seats, rounds, margin_for(draws), edge)
        skills = fit_batch(counts).skills.centred()
        errors = skills.mean - (truth - truth.mean() + MU)
        covered.extend(np.abs(errors) < 2 * skills.sigma)
    print(f"\n{seats} seats, {draws:.0%} draws, edge {edge}: {np.mean(covered):.1%}")
    assert 0.92 <= np.mean(covered) <= 0.98


def test_the_margin_and_the_edge_are_found():
    skills = np.linspace(18, 32, 6)
    fit = fit_batch(round_robin(np.random.default_rng(1), skills, 2, 500, margin=4, edge=3))
    assert fit.margin == pytest.approx(4, abs=0.15)
    assert fit.edges == pytest.approx((3, -3), abs=0.15)


@pytest.mark.parametrize(("draws", "warned"), [(0.6, False), (0.9, True)])
def test_three_seats_with_very_wide_ties_get_a_warning(draws, warned):
    skills = np.linspace(12, 38, 6)
    counts = round_robin(np.random.default_rng(1), skills, 3, 5, margin_for(draws), edge=0)
    (block,) = standings(Tally(outcome, n, n) for outcome, n in counts.items()).blocks
    assert any("sigma may be too small" in warning for warning in block.warnings) == warned
