"""The batch and online fits against the `trueskill` package, published figures and hard cases."""

import math
import subprocess
import sys
from collections import Counter
from itertools import permutations
from random import Random

import numpy as np
import pytest

from arena.model.fixture import Fixture
from arena.rating import BETA, MU, SIGMA, propagation
from arena.rating.batch import fit_batch
from arena.rating.online import StableTrueSkill, fit_online, trueskill
from arena.rating.skills import Skills
from support.simulation import Field, places
from tests.rating.matches import DRAW, LOSS, WIN, result, series, tally

UNTIED = [*permutations([1, 2, 3]), (4, 1, 3, 2), (2, 1, 3, 5, 4)]
TIED = [(1, 1, 1), (1, 1, 3), (1, 2, 2), (1, 2, 2, 2), (1, 1, 3, 3, 5)]


def fit(tallies):
    return fit_batch({tally.result: tally.matches for tally in tallies})


@pytest.mark.parametrize("draws", [0.1, 0.6])
@pytest.mark.parametrize("ranks", [WIN, DRAW, LOSS, *UNTIED], ids=str)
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
def test_a_sweep_converges(count):
    sweep = fit(series("ab", wins=count))
    assert sweep.converged
    assert 30 < sweep.skills.mean[0] < 45
    assert sweep.skills.mean.mean() == pytest.approx(MU)


@pytest.mark.parametrize("seats", [2, 3])
def test_a_field_in_strict_order_converges(seats):
    ladder = fit(
        tally(bots, [1 + sorted(bots).index(bot) for bot in bots], 100)
        for bots in permutations("abcdef", seats)
    )
    assert ladder.converged
    assert (np.diff(ladder.skills.mean) < -10).all()


@pytest.mark.parametrize("count", [1, 100, 10**6])
@pytest.mark.parametrize("seats", [2, 3])
def test_nothing_but_draws_converges_on_equal_skills(seats, count):
    drawn = fit(tally(bots, [1] * seats, count) for bots in permutations("abcd", seats))
    assert drawn.converged
    assert drawn.skills.mean == pytest.approx([MU] * 4)


def test_odd_events_converge():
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
        assert event.converged
        assert (np.linalg.eigvalsh(event.skills.covariance) > 0).all()


def test_having_the_better_seat_more_often_is_not_skill():
    event = fit(
        [tally("ab", WIN, 720), tally("ab", LOSS, 180), tally("ba", WIN, 80), tally("ba", LOSS, 20)]
    )
    assert event.edges[0] > 4
    assert event.skills.mean == pytest.approx([MU, MU], abs=0.05)


def one_match(ranks, mus, margin, seating=None):
    bots = tuple("abcde"[: len(ranks)])
    seating = seating or range(len(ranks))
    outcome = result([bots[n] for n in seating], [ranks[n] for n in seating])
    prior = Skills(bots, np.array(mus, float), np.eye(len(bots)) * 5**2)
    return fit_batch({outcome: 1}, prior=prior, margin=margin, edge_sigma=1e-6).skills


@pytest.mark.parametrize("ranks", TIED, ids=str)
def test_tied_seats_are_treated_alike_in_any_order(ranks):
    mus = [18, 33, 25, 29, 12][: len(ranks)]
    first = one_match(ranks, mus, 5)
    for seating in list(permutations(range(len(ranks))))[:: len(ranks) - 2]:
        assert one_match(ranks, mus, 5, seating).mean == pytest.approx(first.mean, abs=1e-6)


@pytest.mark.parametrize("ranks", TIED[:4], ids=str)
def test_a_tie_moves_skills_as_sampling_the_model_does(ranks):
    mus, margin = [22, 30, 25, 27][: len(ranks)], 5
    random = np.random.default_rng(1)
    skills = random.normal(mus, 5, (400_000, len(mus)))
    kept = skills[(places(random.normal(skills, BETA), margin) == dense(ranks)).all(axis=1)]
    fitted = one_match(ranks, mus, margin)
    assert fitted.mean == pytest.approx(kept.mean(axis=0), abs=0.2)
    assert fitted.sigma == pytest.approx(kept.std(axis=0), abs=0.1)


def dense(ranks):
    return [1 + sorted(set(ranks)).index(rank) for rank in ranks]


def test_one_winner_among_many_seats_converges():
    bots = [f"bot{number}" for number in range(20)]
    event = fit(tally(bots, [1 + (seat != won) for seat in range(20)], 1 + won) for won in range(9))
    assert event.converged
    skill = dict(zip(event.skills.bots, event.skills.mean, strict=True))
    assert skill["bot8"] > skill["bot0"] > skill["bot19"]


def test_a_large_field_is_fitted_as_a_small_one_would_be(monkeypatch):
    field = Field.drawn("spread", 160, np.random.default_rng(1))
    pairs = [Random(n).sample(field.bots, 2) for n in range(1500)]
    counts = Counter(field.play([Fixture("game", tuple(pair), 1) for pair in pairs]))
    quick = fit_batch(counts).skills
    monkeypatch.setattr(propagation, "_MANY_UNKNOWNS", 1000)
    exact = fit_batch(counts).skills
    assert quick.mean == pytest.approx(exact.mean, abs=3e-3)
    assert quick.sigma == pytest.approx(exact.sigma, abs=3e-3)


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
