"""The class that a bot author fills in."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Sequence
from typing import ClassVar

from arenabot.match import MatchInfo, MatchResult
from arenabot.turn import Turn


class Bot(ABC):
    """One instance plays one match. Only `act` and `act_batch` are on the clock.

    Any of the methods may be `async`.
    """

    capacity: ClassVar[int] = 1024
    """How many matches one process may play at once, if the organiser asks for batches."""

    def prepare(self, match: MatchInfo) -> Awaitable[None] | None:
        """Called before the match begins."""
        return None

    @abstractmethod
    def act(self, turn: Turn) -> str | Awaitable[str]:
        """The action to play, or `"forfeit"` to resign."""

    def finish(self, result: MatchResult) -> Awaitable[None] | None:
        """Called when the match is over."""
        return None

    @classmethod
    def act_batch(
        cls, turns: Sequence[Turn]
    ) -> Sequence[str] | Awaitable[Sequence[str] | None] | None:
        """Override to answer several matches at once, with one action for each turn.

        `turn.bot` is the instance that plays that match. Returning None leaves them to `act`.
        """
        return None
