"""A match that is to be played."""

import hashlib
import json
from dataclasses import dataclass, field


# No slots: with them, pickling runs Python for each field.
@dataclass(frozen=True)
class Fixture:
    """Who plays which game, in which seats, and when in the tournament."""

    game: str
    bots: tuple[str, ...]
    """Names by seat."""
    round: int
    """Counts from 1. The same bots meet once in each seat order in a round."""
    stage: int = 0
    """Counts from 0. A stage is paired only when the one before it has been played."""
    start: tuple[str, ...] = ()
    """Actions that are played before any bot is asked."""
    parameters: tuple[dict[str, float], ...] = field(default=(), compare=False)
    """By seat, in place of the entrants' own. They are no part of its id."""
    id: str = field(init=False, compare=False)
    """Depends on nothing else, so that more rounds or entrants leave it as it is."""

    def __post_init__(self) -> None:
        name = json.dumps([self.game, self.stage, self.round, self.bots, *self.start]).encode()
        object.__setattr__(self, "id", hashlib.blake2b(name, digest_size=8).hexdigest())
