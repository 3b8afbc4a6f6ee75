"""TrueSkill ratings. The modules that fit them load numpy and scipy; this one loads nothing."""

from typing import Literal

Method = Literal["batch", "online"]

OVERALL = "overall"
"""Stands in place of a game's id in the block that sums up several games."""

MU = 25.0
"""The skill expected of a bot that has not played."""
SIGMA = MU / 3
"""How far from `MU` such a bot may be."""
BETA = SIGMA / 2
"""How far a performance in one match strays from the skill behind it."""
SURE = 0.977
"""Two bots are told apart when one is this likely to be stronger: two standard deviations."""
