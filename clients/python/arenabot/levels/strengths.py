"""What each level does in each game.

The numbers make the steps from level to level about equal, as `python -m benchmarks.levels` shows.
Changing one changes a level's play, so `BUILTIN_REVISIONS` must rise with it.
"""

from typing import NamedTuple


class Strengths(NamedTuple):
    slips: tuple[float, ...]
    """From `level1` up, the share of its decisions that it plays at random. The rest play none."""
    work: tuple[int, ...]
    """Up to `level10`, how many positions it looks at. The rest give each action one look."""
    boldness: int
    """How much the levels expect of a weaker opponent. See `engine/judge.h`."""

    def of_level(self, number: int) -> tuple[float, int]:
        """Its slips and its work."""
        return (*self.slips, *[0] * 10)[number - 1], (*[0] * 10, *self.work)[number - 11]


_STRATEGO = Strengths(
    (0.91, 0.75, 0.58, 0.41, 0.25, 0.145, 0.085, 0.045, 0.015),
    (110, 400, 2000, 20_000, 450_000),
    120,
)

STRENGTHS = {
    "ambush": Strengths((0.92, 0.77, 0.59, 0.38, 0.17), (350, 2500, 22_000, 400_000), 100),
    "infiltrate": Strengths(
        (0.91, 0.66, 0.38, 0.08), (100, 700, 3200, 15_000, 90_000, 700_000), 30
    ),
    "capture-the-flag": Strengths(
        (0.955, 0.85, 0.68, 0.45, 0.21, 0.16, 0.04), (1, 500, 2500, 24_000, 400_000), 60
    ),
    "capture-the-flag-3p": Strengths(
        (0.95, 0.87, 0.76, 0.62, 0.42, 0.13, 0.02), (800, 4000, 25_000, 350_000), 60
    ),
    "martian-stratego": _STRATEGO,
    "martian-stratego-scrambled": _STRATEGO,
    "pyramid-ball": Strengths((0.88, 0.62, 0.1), (16, 40, 90, 280, 1300, 6000, 220_000), 200),
    "pyramid-ball-advanced": Strengths((0.92, 0.72, 0.44), (20, 60, 190, 900, 5000, 220_000), 200),
}

PLUG_IN_POSITIONS = [20 * 2**level for level in range(10)]
"""By level, the budget of the Monte Carlo search."""
