"""What a bot is told before a match, and after it."""

from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from arenabot.views import load_view
from referee.box import View
from referee.game import Game
from referee.options import OptionValue


@dataclass(frozen=True, slots=True)
class MatchInfo:
    """What is known of a match before it begins."""

    game: str
    """The game's id."""
    seat: int
    """The seat that this bot plays, counting from 0."""
    seats: int
    """How many seats the game has."""
    options: dict[str, OptionValue]
    """The value of each of the game's options."""
    random: Random
    """Seeded by the referee. A bot that draws only from it plays the same way again."""
    parameters: dict[str, float] = field(default_factory=dict)
    """Numbers that the user gave to this bot, by name. Usually empty."""

    @property
    def rules(self) -> Game[Any]:
        """The game's rules, with this match's options."""
        return self._view.game

    @property
    def _view(self) -> View[Any]:
        return load_view(self.game, tuple(self.options.items()))


class MatchResult(NamedTuple):
    """How a match ended. The tuples are by seat."""

    ranks: tuple[int, ...]
    """A rank is 1 plus the number of seats that did better."""
    scores: tuple[int, ...]
    """Empty in a game without scores."""
    history: list[tuple[int, str]]
    """Every (seat, action) of the match."""
