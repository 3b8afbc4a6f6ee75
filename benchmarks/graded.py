"""Adaptive pairing against a round-robin, with real bots of graded strength in Ambush.

One long round-robin is played. The short tournaments then take each match at random from its
matches with that seating, since playing each afresh would take hours.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from random import Random

import numpy as np

import arena
from arena.model.fixture import Fixture
from arena.model.results import Result
from arenabot import Bot, Turn
from arenabot.builtin.heuristics import heuristic_for
from benchmarks.figure import Figure
from support.simulation import GAME, matches_needed, rated

BOTS = 16
ROUNDS = 40
EVENTS = 40


class BestOfSome(Bot):
    """Plays the best-looking of a few actions, taken at random."""

    def __init__(self, actions: float) -> None:
        self._actions = actions

    def act(self, turn: Turn) -> str:
        count = min(int(self._actions + turn.random.random()), len(turn.legal_actions))
        actions = turn.random.sample(turn.legal_actions, count)
        if count == 1:
            return actions[0]
        state, value = turn.imagine(), heuristic_for(turn.rules).value
        return max(actions, key=lambda action: value(turn.rules.advance(state, action), turn.seat))


def long_round_robin() -> list[Result]:
    grades = np.geomspace(1, 64, BOTS).tolist()
    bots = {f"best-of-{grade:04.1f}": partial(BestOfSome, grade) for grade in grades}
    results = arena.run_tournament(games=["ambush"], bots=bots, rounds=ROUNDS, seed=1)
    return [Result.of(record)._replace(game=GAME) for record in results.records()]


def measure() -> list[Figure]:
    long = long_round_robin()
    bots = sorted({bot for result in long for bot in result.bots})
    by_seating = defaultdict(list)
    for result in long:
        by_seating[result.bots].append(result)
    random = Random(1)

    def play(fixtures: Sequence[Fixture]) -> list[Result]:
        return [random.choice(by_seating[fixture.bots]) for fixture in fixtures]

    skills = rated(long, bots).mean
    share, detail = matches_needed([(bots, skills, play)] * EVENTS)
    return [
        Figure(
            "Adaptive pairing, graded bots in Ambush: matches ÷ a round-robin's, for its tau",
            share,
            target=0.6,
            at_least=False,
            detail=f"{detail}; mu spans {np.ptp(skills):.0f} after {len(long):,} matches",
        )
    ]
