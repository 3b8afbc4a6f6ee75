"""The class that a bot author fills in."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from arenabot.match import MatchInfo, MatchResult
from arenabot.turn import Turn


class Bot(ABC):
    """One instance plays one match. Only `act` and `act_batch` are on the clock."""

    capacity: ClassVar[int] = 1024
    """How many matches one process may play at once, if the organiser asks for batches."""

    def prepare(self, match: MatchInfo) -> None:  # noqa: B027 (optional)
        """Called before the match begins."""

    @abstractmethod
    def act(self, turn: Turn) -> str:
        """The action to play, or `"forfeit"` to resign."""

    def finish(self, result: MatchResult) -> None:  # noqa: B027 (optional)
        """Called when the match is over."""

    @classmethod
    def act_batch(cls, turns: Sequence[Turn]) -> Sequence[str] | None:
        """Override to answer several matches at once, with one action for each turn.

        `turn.bot` is the instance that plays that match. Returning None leaves them to `act`.
        """
        return None
