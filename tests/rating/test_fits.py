"""The batch and online fits against the `trueskill` package, published figures and hard cases."""

import math
import subprocess
import sys
from itertools import permutations, product
from random import Random

import numpy as np
import pytest

from arena.rating import MU, SIGMA
from arena.rating.batch import fit_batch
from arena.rating.online import StableTrueSkill, fit_online, trueskill
from arena.rating.skills import Skills
from tests.rating.matches import DRAW, LOSS, WIN, result, series, tally

ALL_RANKS = [WIN, DRAW, LOSS, *product([1, 2, 3], repeat=3), (4, 1, 3, 2), (2, 1, 2, 5, 4)]


def fit(tallies):
    return fit_batch({tally.result: tally.matches for tally in tallies})


@pytest.mark.parametrize("draws", [0.1, 0.6])
@pytest.mark.parametrize("ranks", ALL_RANKS, ids=str)
def test_one_match_in_batch_is_the_packages_update(ranks, draws):
    random = Random(str(ranks))
    bots = tuple("abcde"[: len(ranks)])
    mus = np.array([random.uniform(15, 35) for _ in bots])
    sigmas = np.array([random.uniform(2, SIGMA) for _ in bots])
    package = trueskill.TrueSkill(tau=0, draw_probability=draws)
    before = [(package.create_rating(*pair),) for pair in zip(mus, sigmas, strict=True)]
    expected = [rating for (rating,) in package.rate(before, ranks, min_delta=1e-9)]

    skills = fit_batch(
        {result(bots, ranks): 1},
        prior=Skills(bots, mus, np.diag(sigmas**2)),
        margin=trueskill.calc_draw_margin(draws, 2, package),
        edge_sigma=1e-6,
    ).skills
    assert skills.mean == pytest.approx([rating.mu for rating in expected], abs=1e-4)
    assert skills.sigma == pytest.approx([rating.sigma for rating in expected], abs=1e-4)


@pytest.mark.parametrize("count", [1, 50, 10**6])
def test_a_sweep_settles(count):
    sweep = fit(series("ab", wins=count))
    assert sweep.settled
    assert 30 < sweep.skills.mean[0] < 45
    assert sweep.skills.mean.mean() == pytest.approx(MU)


@pytest.mark.parametrize("seats", [2, 3])
def test_a_field_in_strict_order_settles(seats):
    ladder = fit(
        tally(bots, [1 + sorted(bots).index(bot) for bot in bots], 100)
        for bots in permutations("abcdef", seats)
    )
    assert ladder.settled
    assert (np.diff(ladder.skills.mean) < -10).all()


@pytest.mark.parametrize("count", [1, 100, 10**6])
@pytest.mark.parametrize("seats", [2, 3])
def test_nothing_but_draws_settles_on_equal_skills(seats, count):
    drawn = fit(tally(bots, [1] * seats, count) for bots in permutations("abcd", seats))
    assert drawn.settled
    assert drawn.skills.mean == pytest.approx([MU] * 4)


def test_odd_events_settle():
    random = Random(1)
    for _ in range(15):
        seats = random.choice([2, 3, 4])
        event = fit(
            tally(
                random.sample("abcde", seats),
                random.choices(range(1, seats + 1), k=seats),
                random.choice([1, 10, 1000]),
                forfeit=random.random() < 0.1,
            )
            for _ in range(random.randint(1, 8))
        )
        assert event.settled
        assert (np.linalg.eigvalsh(event.skills.covariance) > 0).all()


def test_having_the_better_seat_more_often_is_not_skill():
    event = fit(
        [tally("ab", WIN, 720), tally("ab", LOSS, 180), tally("ba", WIN, 80), tally("ba", LOSS, 20)]
    )
    assert event.edges[0] > 4
    assert event.skills.mean == pytest.approx([MU, MU], abs=0.05)


def test_forfeits_are_losses_that_move_neither_margin_nor_edge():
    played = series("ab", wins=10, draws=10, losses=5)
    before, after = fit(played), fit([*played, tally("ac", WIN, 200, forfeit=True)])
    assert after.margin == pytest.approx(before.margin, rel=0.01)
    assert after.edges == pytest.approx(before.edges, abs=1e-6)
    assert after.skills.mean[2] < after.skills.mean[1] - 10


# These figures are from trueskilltest.py in sublee/trueskill (BSD-3, Heungsub Lee).
@pytest.mark.parametrize(
    ("ranks", "mus", "sigmas"),
    [
        (WIN, [29.396, 20.604], [7.171, 7.171]),
        (DRAW, [25, 25], [6.458, 6.458]),
        ((1, 2, 3), [31.675, 25, 18.325], [6.656, 6.208, 6.656]),
    ],
)
def test_online_gives_the_published_ratings(ranks, mus, sigmas):
    skills = fit_online([result("abc"[: len(ranks)], ranks)])
    assert skills.mean == pytest.approx(mus, abs=1e-3)
    assert skills.sigma == pytest.approx(sigmas, abs=1e-3)


def test_online_survives_the_published_extreme_upset():
    online = StableTrueSkill()
    (low,), (high,) = online.rate([(online.create_rating(mu),) for mu in (25, 1000)], WIN)
    assert [*low, *high] == pytest.approx([415.298, 6.455, 609.702, 6.455], abs=0.1)


@pytest.mark.parametrize("ranks", [WIN, DRAW, LOSS, (1, 2, 3), (3, 1, 1), (1, 1, 1)], ids=str)
def test_online_survives_any_result_across_a_gulf(ranks):
    online = StableTrueSkill()
    before = [(online.create_rating(mu, 1),) for mu in (-500, 1000, 25)[: len(ranks)]]
    after = [rating for (rating,) in online.rate(before, ranks)]
    assert all(math.isfinite(rating.mu) and 0.9 < rating.sigma < 1.01 for rating in after)
    assert after[0].mu >= -500.001


def test_the_package_is_compiled_without_a_warning(tmp_path):
    fresh = f"import sys; sys.pycache_prefix = {str(tmp_path)!r}"
    script = f"import arena.rating.batch; {fresh}; import arena.rating.online"
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True)
