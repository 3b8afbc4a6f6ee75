"""What goes into the store and comes out of it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from referee.options import OptionValue
from referee.record import Reason


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """The settings that outlast a run."""

    name: str
    games: list[str]
    options: dict[str, dict[str, OptionValue]]
    pairing: str
    rounds: int
    time: str
    seed: int
    """Secret: every seat's seed follows from it."""
    opening: int
    rating: Literal["batch", "online"]


class StoredEntrant(NamedTuple):
    name: str
    version: str
    withdrawn: str | None
    """The reason, if it was withdrawn."""
    left_out: bool
    """Whether the latest run went ahead without it, as a faulty submission or as not entered."""

    @property
    def is_playing(self) -> bool:
        return self.withdrawn is None and not self.left_out


class StoredMatch(NamedTuple):
    """A match without its actions. Each tuple is by seat."""

    row: int
    """Grows in the order of finishing. A replayed match keeps its id and gets a new row."""
    id: str
    game: str
    stage: int
    round: int
    bots: tuple[str, ...]
    ranks: tuple[int, ...]
    reasons: tuple[Reason | None, ...]
    """Why the seat forfeited, if it did."""
    rated: bool
    set_aside: str | None
    """The reason, if it no longer counts."""
