"""Is sigma honest? Tournaments are simulated from known skills, and the error bars checked.

With `pytest -s`, the coverage is printed.
"""

from collections import Counter

import numpy as np
import pytest

from arena.pairing import Plan
from arena.rating import MU, SIGMA
from arena.rating.batch import fit_batch
from support.simulation import GAME, Field, covered, margin_for, tournament


def coverage(pairing, seats, bots, rounds, draws, spread=SIGMA, events=100):
    """One event's errors go together, so even 100 leave a standard error of about one point."""
    random = np.random.default_rng([seats, round(100 * draws)])
    hits = []
    for _ in range(events):
        field = Field(random.normal(MU, spread, bots), random, margin_for(draws), edge=2)
        plan = Plan(GAME, seats, field.bots, rounds)
        hits += covered(field, tournament(pairing, plan, field.play))
    print(f"\n{pairing}, {seats} seats, {draws:.0%} draws: {np.mean(hits):.1%}")
    return np.mean(hits)


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("draws", [0.1, 0.6])
@pytest.mark.parametrize(("seats", "bots", "rounds"), [(2, 16, 2), (3, 10, 1)])
@pytest.mark.parametrize("pairing", ["round-robin", "adaptive"])
def test_two_sigma_cover_the_true_skill(pairing, seats, bots, rounds, draws):
    assert 0.92 <= coverage(pairing, seats, bots, rounds, draws) <= 0.98


@pytest.mark.slow
def test_a_long_event_of_three_unequal_seats_with_many_ties_is_covered():
    assert 0.92 <= coverage("round-robin", 3, 8, 10, 0.6, spread=1.5 * SIGMA, events=30) <= 0.98


def test_the_margin_and_the_edge_are_found():
    field = Field(np.linspace(18, 32, 6), np.random.default_rng(1), margin=4, edge=3)
    results = tournament("round-robin", Plan(GAME, 2, field.bots, 500), field.play)
    fit = fit_batch(Counter(results))
    assert fit.margin == pytest.approx(4, abs=0.15)
    assert fit.edges == pytest.approx((3, -3), abs=0.15)
