"""What goes into the store and comes out of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from referee.options import OptionValue
from referee.record import Reason

SEED_BITS = 128
VOID = "void"
"""What the public is told of a match that the organiser set aside."""


class DuelTerms(NamedTuple):
    """What a duel tests, and for how long."""

    elo0: float
    elo1: float
    alpha: float
    beta: float
    most_pairs: int
    is_assumed: bool = False
    """Format 1 did not keep a duel's test, so such a folder has the default one."""


def duel_name(game: str, bots: Iterable[str]) -> str:
    return f"Duel at {game}: {' v '.join(bots)}"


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
    """Every seat's seed follows from it, so it is 0 for all but the organiser."""
    opening: int
    rating: Literal["batch", "online"]
    kind: str = "tournament"
    duel: DuelTerms | None = None
    seats: dict[str, int] = field(default_factory=dict)
    """By game of the latest run. `games` has those of earlier runs too."""
    closes: str | None = None
    """The deadline for bots, in ISO 8601."""
    seed_was_drawn: bool = False
    anchor: str | None = None
    matches: int | None = None
    """Adaptive pairing's budget. With any other, where the last round is cut short."""
    clock: Literal["wall", "cpu"] = "wall"
    book: list[list[str]] = field(default_factory=list)
    """Each opening's actions."""
    publish_errors: bool = False
    """Whether the public sees the error texts of strangers' bots."""
    publish_notes: bool = False
    """And their notes."""
    baselines: dict[str, str] = field(default_factory=dict)
    """By entrant that takes no rank, its `Entrant.baseline`."""
    limits: dict[str, int] = field(default_factory=dict)
    """The fields of `Limits`, for a later stage to take over. Empty in format 1."""

    @property
    def seed_in_words(self) -> str:
        """For the organiser alone."""
        drawn = ", drawn at random. In a contest, keep it secret until the end"
        return f"Seed {self.seed}{drawn if self.seed_was_drawn else ''}."


class Run(NamedTuple):
    """How far the latest run got."""

    state: Literal["running", "finished", "interrupted"]
    played: int
    total: int | None
    """None if it has no set end."""
    at: int
    """When this was last written, in seconds since 1970."""


class Ruling(NamedTuple):
    """Something that the organiser decided. For the organiser's eyes alone."""

    at: int | None
    """In seconds since 1970. Format 1 did not keep it."""
    kind: Literal["void", "withdraw", "restore", "freeze", "unfreeze", "accept", "erase"]
    subject: str
    """An entrant's name, or a playing's `StoredMatch.playing`."""
    reason: str


class StoredEntrant(NamedTuple):
    name: str
    version: str
    withdrawn: str | None
    """If it was withdrawn, a sentence that says so. The reason is in the rulings alone."""
    left_out: bool
    """Whether the latest run went ahead without it, as a faulty submission or as not entered."""
    is_own: bool = False
    """Whether it is known to be the organiser's own. Any other bot is private."""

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
    """Why it no longer counts, in words for the public."""
    versions: tuple[str, ...] = ()
    """`unknown` for one that was replaced while the folder had format 1."""
    played_at: int = 0
    """In seconds since 1970."""
    fingerprint: bytes | None = None
    """The same for matches that repeat each other move for move."""

    @property
    def is_challenge(self) -> bool:
        """Whether it is unrated although it was played, as when an entrant asked for it."""
        return not self.rated and not all(self.reasons)

    @property
    def playing(self) -> str:
        """Names this playing among those that share its id."""
        return f"{self.id}-{self.row}"

    @property
    def name(self) -> str:
        """What to give `arena show` for it."""
        return self.id if self.set_aside is None else self.playing
