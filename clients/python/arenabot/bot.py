"""The class that a bot author fills in."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from referee.registry import game_box, load_game

if TYPE_CHECKING:
    from collections.abc import Sequence

    from arenabot.turn import Turn
    from referee.box import View
    from referee.game import Game
    from referee.options import OptionValue


@dataclass(frozen=True, slots=True)
class MatchInfo:
    """What is known of a match before it begins."""

    game: str
    seat: int
    seats: int
    options: dict[str, OptionValue]
    random: Random
    """Seeded by the referee. A bot that draws only from it plays the same way again."""

    @property
    def rules(self) -> Game[Any]:
        """The game's rules, with this match's options."""
        return self._view.game

    @property
    def _view(self) -> View[Any]:
        return _load(self.game, tuple(self.options.items()))


class MatchResult(NamedTuple):
    """How a match ended. The tuples are by seat."""

    ranks: tuple[int, ...]
    scores: tuple[int, ...]
    history: list[tuple[int, str]]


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


@cache
def _load(game: str, options: tuple[tuple[str, OptionValue], ...]) -> View[Any]:
    return game_box(game).view(load_game(game, dict(options)))
