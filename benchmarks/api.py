"""`play_match` between bots in process, beside playouts with the rules alone."""

import time
from collections.abc import Iterator
from random import Random

import arena
from arenabot.builtin import builtin
from benchmarks.figure import Figure
from referee.registry import load_game

_MATCHES, _REPEATS = 300, 9


def measure() -> Iterator[Figure]:
    random = Random(1)
    pairs = [(_playouts(random), _matches(random)) for _ in range(_REPEATS)]
    rules, ours = sorted(pairs, key=lambda pair: pair[1] / pair[0])[_REPEATS // 2]
    detail = f"{ours:,.0f} against {rules:,.0f} moves/s of processor time"
    yield Figure("play_match in process, ambush ÷ playouts", ours / rules, 0.4, True, detail)


def _matches(random: Random) -> float:
    bots, began = [builtin("random")] * 2, time.process_time()
    records = [
        arena.play_match("ambush", bots, seed=random.getrandbits(32)) for _ in range(_MATCHES)
    ]
    return sum(len(record.actions) for record in records) / (time.process_time() - began)


def _playouts(random: Random) -> float:
    game, moves, began = load_game("ambush"), 0, time.process_time()
    for _ in range(_MATCHES):
        state = game.start()
        while seats := game.to_act(state):
            state = game.advance(state, game.random_action(state, seats[0], random))
            moves += 1
    return moves / (time.process_time() - began)
