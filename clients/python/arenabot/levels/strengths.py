"""What each level does in each game.

Changing a number here changes a level's play, so its `BUILTIN_REVISIONS` must rise.
"""

from typing import NamedTuple

from arenabot.native import GAME_IDS


class Strength(NamedTuple):
    work: int
    """How many positions it looks at for a decision. Each action gets one look, even with 0."""
    slips: float
    """The share of its decisions that it plays at random."""


def _levels(slips: list[float], work: list[int]) -> list[Strength]:
    """The first levels differ in how often they slip, and the rest in their work."""
    return list(map(Strength, [0] * (10 - len(work)) + work, slips + [0.0] * (10 - len(slips))))


STRENGTHS = {
    game: _levels([0.9, 0.7, 0.45, 0.2], [0, 500, 3000, 15_000, 80_000, 400_000])
    for game in GAME_IDS
}

PLUG_IN_POSITIONS = [20 * 2**level for level in range(10)]
"""By level, the budget of the Monte Carlo search."""
