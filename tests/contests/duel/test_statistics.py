"""Quoted figures are from the tests of fastchess (github.com/Disservin/fastchess, MIT)."""

import math
import random
from functools import cache

import pytest

from arena.contests.duel.elo import estimate_elo, expected_score
from arena.contests.duel.sprt import Sprt
from arena.model.errors import InputError


@pytest.mark.parametrize(
    ("counts", "elo0", "elo1", "llr"),
    [
        ([223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07),
        ([871, 26175, 55983, 26678, 821], 0, 2, -4.98),
        ([21184, 40708, 21404], 0.5, 2.5, -1.57),
    ],
)
def test_llr_matches_fastchess(counts, elo0, elo1, llr):
    assert Sprt(elo0, elo1, 0.05, 0.05).llr(counts) == pytest.approx(llr, abs=0.005)


@pytest.mark.parametrize(
    ("counts", "elo", "error"),
    [([34, 54, 63, 64, 75], 55.58, 27.65), ([332, 433, 498, 333, 334], -8.64, 10.33)],
)
def test_elo_matches_fastchess(counts, elo, error):
    found = estimate_elo(counts)
    assert (found.estimate, found.error) == pytest.approx((elo, error), abs=0.005)


def test_each_pair_of_a_sweep_adds_the_ratio_of_the_expected_scores():
    each = math.log(expected_score(20) / 0.5)
    assert Sprt(0, 20, 0.05, 0.05).llr([0, 0, 0, 0, 5000]) == pytest.approx(5000 * each, rel=1e-4)


def test_the_bounds_are_wald_s():
    sprt = Sprt(0, 5, alpha=0.01, beta=0.2)
    assert (sprt.lower, sprt.upper) == pytest.approx((-1.599, 4.382), abs=0.001)


def test_results_that_never_vary_still_have_error_bars():
    assert estimate_elo([0, 0, 30, 0, 0]) == pytest.approx((0, -34.9, 34.9), abs=0.1)
    assert estimate_elo([0, 0, 0, 0, 30]) == pytest.approx((math.inf, 381.7, math.inf), abs=0.1)
    assert estimate_elo([0, 0, 1, 0, 0]).error == estimate_elo([0] * 5).error == math.inf


@pytest.mark.parametrize(
    ("values", "flag"),
    [
        ((5, 5, 0.05, 0.05), "--elo0"),
        ((0, math.inf, 0.05, 0.05), "--elo1"),
        ((math.nan, 5, 0.05, 0.05), "--elo0"),
        ((0, 5, 0, 0.05), "--alpha"),
        ((0, 5, 0.05, 5), "--beta"),
    ],
)
def test_impossible_tests_are_refused(values, flag):
    with pytest.raises(InputError, match=flag):
        Sprt(*values)


def play_pair(luck, elo, draws, edge):
    """Half points from two matches, in which the first mover's score is `edge` higher."""
    wins = [expected_score(elo) + shift - draws / 2 for shift in (edge, -edge)]
    rolls = [(luck.random(), win) for win in wins]
    return sum(2 if roll < win else 1 if roll < win + draws else 0 for roll, win in rolls)


@pytest.mark.parametrize(("draws", "edge"), [(0, 0), (0, 0.25), (0.5, 0.05)])
@pytest.mark.parametrize("h1_is_true", [False, True])
def test_error_rates_stay_within_alpha_and_beta(h1_is_true, draws, edge):
    sprt, duels = Sprt(-50, 50, alpha=0.05, beta=0.1), 500
    luck, llr = random.Random(1), cache(sprt.llr)
    errors = 0
    for _ in range(duels):
        counts, ratio = [0] * 5, 0.0
        while sprt.lower < ratio < sprt.upper:
            counts[play_pair(luck, 50 if h1_is_true else -50, draws, edge)] += 1
            ratio = llr(tuple(counts))
        errors += (ratio > 0) != h1_is_true
    allowed = sprt.beta if h1_is_true else sprt.alpha
    sampling_error = math.sqrt(allowed * (1 - allowed) / duels)
    # Far fewer errors would mean that the test plays more matches than it needs.
    assert allowed / 4 < errors / duels < allowed + 2 * sampling_error


def test_the_error_bars_cover_the_truth_95_times_in_100():
    luck, covered = random.Random(2), 0
    for _ in range(1000):
        pairs = [play_pair(luck, 60, 0.3, 0.1) for _ in range(100)]
        elo = estimate_elo([pairs.count(score) for score in range(5)])
        covered += elo.low < 60 < elo.high
    assert 930 <= covered <= 970
