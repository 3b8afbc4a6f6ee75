from collections import Counter

import numpy as np
import pytest

from arena.model.results import Result
from arena.pairing import Plan
from arena.rating.batch import fit_batch
from arena.rating.match_ups import USUAL, match_up_spread
from support.simulation import GAME, Field, margin_for, tournament


def spread(results):
    counts = Counter(results)
    return match_up_spread(counts, fit_batch(counts))


@pytest.mark.parametrize("draws", [0.1, 0.6])
@pytest.mark.parametrize("planted", [0, 2])
def test_a_planted_spread_is_found_and_neither_draws_nor_the_seat_pass_for_one(draws, planted):
    random = np.random.default_rng(1)
    effects = np.triu(random.normal(0, planted, (20, 20)), 1)
    field = Field.drawn(
        "close", 20, random, margin=margin_for(draws), edge=2, match_ups=effects - effects.T
    )
    results = tournament("round-robin", Plan(GAME, 2, field.bots, rounds=25), field.play)
    assert spread(results) == pytest.approx(planted, abs=0.45)


def test_a_few_matches_say_little():
    circle = [Result(GAME, tuple(pair), (1, 2), (False, False)) for pair in ("ab", "bc", "ac")]
    assert spread(circle) == pytest.approx(USUAL, rel=0.1)
