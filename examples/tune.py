"""Tunes a bot's constant with Optuna: pip install optuna && python examples/tune.py

The best value is planted, so that you can see the search find it. Put your own bot in its place.
"""

from functools import partial

import optuna

import arena
from arenabot import Turn
from arenabot.builtin.greedy import Greedy

PLANTED = 0.3
TRIALS, PAIRS = 24, 10


class Tunable(Greedy):
    """The further `caution` is from the planted value, the more often it plays at random."""

    def __init__(self, caution: float) -> None:
        self.caution = caution

    def act(self, turn: Turn) -> str:
        is_careless = turn.random.random() < 3 * abs(self.caution - PLANTED)
        return turn.random_action() if is_careless else super().act(turn)


def lead(trial: optuna.Trial) -> float:
    """The mean lead in pips over `greedy`, which is less noisy than the share of wins."""
    bots = {"tuned": partial(Tunable, trial.suggest_float("caution", 0, 1)), "greedy": "greedy"}
    results = arena.run_tournament(games=["ambush"], bots=bots, rounds=PAIRS, seed=trial.number)
    total = 0
    for record in results.records():
        scores = dict(zip(record.bots, record.scores or (), strict=True))
        total += scores["tuned"] - scores["greedy"]
    return total / (2 * PAIRS)


if __name__ == "__main__":
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(lead, n_trials=TRIALS)
    print(f"Best caution: {study.best_params['caution']:.2f}")
