"""The opponents `level1` to `level10`, and their judgement of a decision.

This package is not part of the kit. The sandbox hides it, so that no entry can borrow its play.
"""

from arenabot.levels.bots import LEVELS
from arenabot.levels.judgement import Judgement, judge

__all__ = ["LEVELS", "Judgement", "judge"]
