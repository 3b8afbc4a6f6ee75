"""Pays the costs of first use before the clock starts."""

import gc
from functools import lru_cache
from random import Random
from typing import Any

from arenabot.builtin.heuristics import heuristic_for
from referee.game import Game

_DECISIONS = 200


@lru_cache(maxsize=64)
def warm_up(game: Game[Any]) -> None:
    """Play a little at random, once for each game, so that lazy tables get built."""
    heuristic, random = heuristic_for(game), Random(0)
    state = game.start()
    for _ in range(_DECISIONS):
        actions = [game.random_action(state, seat, random) for seat in game.to_act(state)]
        state = game.advance(state, *actions)
        heuristic.value(state, 0)
        if not game.to_act(state):
            state = game.start()
    # The tables are here to stay, so the garbage collector need never walk them on the clock.
    gc.freeze()
