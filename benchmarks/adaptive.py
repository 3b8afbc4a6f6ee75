"""How many matches adaptive pairing saves, and what choosing them costs."""

import os
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from arena.model.fixture import Fixture
from arena.model.results import Result
from arena.pairing import Plan
from benchmarks.figure import Figure
from benchmarks.tournaments import played
from support.simulation import FIELDS, GAME, Field, matches_needed, tournament

BOTS = 32
EVENTS = 96
CROWD = 1000
CROWDS_MATCHES = 30_000


def measure() -> list[Figure]:
    with ProcessPoolExecutor() as pool:
        savings = list(pool.map(_saving, FIELDS))
    return [*savings, _choosing()]


def _saving(kind: str) -> Figure:
    fields = [Field.drawn(kind, BOTS, np.random.default_rng(seed)) for seed in range(EVENTS)]
    share, detail = matches_needed([(field.bots, field.skills, field.play) for field in fields])
    return Figure(
        f"Adaptive pairing, {kind} field: matches ÷ a round-robin's, for its Kendall tau",
        share,
        target=0.4 if kind == "spread" else 0.6,
        at_least=False,
        detail=detail,
    )


def _choosing() -> Figure:
    field = Field.drawn("spread", CROWD, np.random.default_rng(1))
    simulating = 0.0

    def play(fixtures: Sequence[Fixture]) -> list[Result]:
        nonlocal simulating
        began = time.process_time()
        results = field.play(fixtures)
        simulating += time.process_time() - began
        return results

    began = time.process_time()
    tournament("adaptive", Plan(GAME, 2, field.bots, 1, matches=CROWDS_MATCHES), play)
    choosing = time.process_time() - began - simulating
    playing = (_playing(500) - _playing(100)) / 400 * CROWDS_MATCHES
    return Figure(
        f"Choosing matches among {CROWD:,} bots ÷ playing them between `random` bots",
        choosing / playing,
        target=0.2,
        at_least=False,
        detail=f"{choosing:.1f} s, fits included, against {playing:.0f} s for "
        f"{CROWDS_MATCHES:,} matches of Ambush",
    )


def _playing(matches: int) -> float:
    """Processor time. Two bots, so that none goes on starting processes, as with a thousand."""
    before = os.times()
    with played("ambush", matches, "--workers", "1"):
        after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
