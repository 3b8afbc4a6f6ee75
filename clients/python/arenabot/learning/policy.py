"""From a function of arrays to a bot."""

from collections.abc import Callable
from pathlib import Path
from typing import SupportsIndex

from arenabot import Bot, MatchInfo, Turn
from referee.encoding import Encoding, Mask, NoEncoding, Planes, load_encoding
from referee.registry import named_game

Policy = Callable[[Planes, Mask], SupportsIndex]
"""Given an observation and its mask, the number of the step to take."""


def encoding(game: str | Path | Turn | MatchInfo, **options: object) -> Encoding:
    """The arrays and the numbering of a game, given its id or its file, or a match of it."""
    if isinstance(game, str | Path):
        return load_encoding(named_game(game), options)
    return load_encoding(game.rules.id, game.rules.options | options)


def policy_bot(policy: Policy, *, trained_on: str | None = None) -> type[Bot]:
    """A bot that asks `policy` for each step, with the arrays that the environments give.

    With `trained_on`, an encoding's `name`, it refuses a match that is encoded in any other way.
    """

    class PolicyBot(Bot):
        def prepare(self, match: MatchInfo) -> None:
            self._encoding = encoding(match)
            if trained_on is not None and trained_on != self._encoding.name:
                raise NoEncoding(
                    f"this policy was trained on {trained_on}, "
                    f"but the match is encoded as {self._encoding.name}"
                )

        def act(self, turn: Turn) -> str:
            steps = self._encoding.steps(turn)
            while steps.action is None:
                steps.take(policy(steps.observation, steps.action_mask))
            return steps.action

    return PolicyBot
