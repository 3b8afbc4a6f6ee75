"""Random play in the PettingZoo environments, beside two of PettingZoo's own."""

import time
from collections.abc import Iterator
from random import Random
from typing import Any

from pettingzoo.classic.chess import chess
from pettingzoo.classic.connect_four import connect_four

from arenabot.learning import pettingzoo_env
from benchmarks.figure import Figure
from referee.registry import game_ids

_SECONDS = 0.3
_REPEATS = 5


def measure() -> Iterator[Figure]:
    contests = [("ambush", connect_four.env()), *((game, chess.env()) for game in game_ids())]
    for game, baseline in contests:
        env = pettingzoo_env(game)
        # Each is measured right after its baseline, since a shared machine's speed drifts.
        pairs = [(_steps(baseline, seed), _steps(env, seed)) for seed in range(_REPEATS)]
        theirs, ours = sorted(pairs, key=lambda pair: pair[1] / pair[0])[_REPEATS // 2]
        name = f"{game}, environment steps ÷ {baseline.metadata['name']}"
        yield Figure(name, ours / theirs, 1, True, f"{ours:,.0f} steps/s against {theirs:,.0f}")


def _steps(env: Any, seed: int) -> float:
    """Steps in a second of processor time, over whole matches, each with its arrays and mask."""
    random, began, steps = Random(seed), time.process_time(), 0
    while time.process_time() - began < _SECONDS:
        env.reset()
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(random.choice(seen["action_mask"].nonzero()[0]))
            steps += 1
    return steps / (time.process_time() - began)
