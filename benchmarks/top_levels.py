"""Levels 8 to 10 against the one below, and `level10` against `search`. It takes hours."""

from collections.abc import Iterator

from arenabot.native import GAME_IDS
from benchmarks.figure import Figure
from benchmarks.levels import score, steps_up


def measure(matches: int = 200, against_search: int = 60) -> Iterator[Figure]:
    for game in GAME_IDS:
        found = score(game, "level10", "search", against_search, "100ms/move")
        target = 0.8 if game.startswith("pyramid-ball") else 0.95
        name = f"{game}, level10 against search at 100ms/move"
        yield Figure(name, found, target, True, f"{against_search} matches")
    yield from steps_up(GAME_IDS, range(8, 11), matches)
