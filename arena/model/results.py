"""What ratings are made from: who sat where, and how they ranked."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arena.model.fixture import Fixture
from referee.record import Record


class Printed(NamedTuple):
    """Part of a bot's output in one match."""

    action: int | None
    """The place in `actions` of the decision that it was making. None outside its decisions."""
    text: str


class Played(NamedTuple):
    """A finished match, on its way to the store."""

    fixture: Fixture
    position: int
    """Its place in its game's stage."""
    record: Record
    rated: bool
    """False if no seat could play."""
    output: dict[int, str]
    """By seat, the end of what a bot that failed had printed."""
    versions: tuple[str, ...] = ()
    """By seat, the version that played."""
    logs: Mapping[int, Sequence[Printed]] = {}
    """By seat, for those that printed anything."""


class Result(NamedTuple):
    """How one match ended. Each tuple is by seat."""

    game: str
    bots: tuple[str, ...]
    ranks: tuple[int, ...]
    forfeited: tuple[bool, ...]

    @classmethod
    def of(cls, record: Record) -> "Result":
        seats = {forfeit.seat for forfeit in record.forfeits}
        forfeited = tuple(seat in seats for seat in range(len(record.ranks)))
        return cls(record.game, record.bots, record.ranks, forfeited)


class Tally(NamedTuple):
    """All the matches that ended with one result."""

    result: Result
    matches: int
    distinct: int
    """How many of them differ in their actions."""


def fingerprint(record: Record) -> bytes | None:
    """Equal for matches that repeat each other. None for a forfeit, which is never a repeat."""
    if record.forfeits:
        return None
    actions = "\n".join([action for _, action in record.actions])
    return hashlib.blake2b(
        repr((record.game, record.bots, actions)).encode(), digest_size=12
    ).digest()
