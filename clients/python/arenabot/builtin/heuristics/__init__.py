"""What the built-in opponents know of each game beyond its rules."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from arenabot.builtin.heuristics.ambush import AmbushHeuristic
from arenabot.builtin.heuristics.base import Heuristic
from arenabot.builtin.heuristics.capture_the_flag import FlagHeuristic
from arenabot.builtin.heuristics.infiltrate import InfiltrateHeuristic
from arenabot.builtin.heuristics.martian_stratego import StrategoHeuristic
from referee.game import Game

HEURISTICS: dict[str, Callable[[Any], Heuristic[Any]]] = {
    "ambush": AmbushHeuristic,
    "capture-the-flag": FlagHeuristic,
    "capture-the-flag-3p": FlagHeuristic,
    "infiltrate": InfiltrateHeuristic,
    "martian-stratego": StrategoHeuristic,
    "martian-stratego-scrambled": StrategoHeuristic,
}


@lru_cache(maxsize=64)
def heuristic_for(game: Game[Any]) -> Heuristic[Any]:
    """The game's own heuristic, or else one that goes by ranks and scores alone."""
    return HEURISTICS.get(game.id, Heuristic)(game)
