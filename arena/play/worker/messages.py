"""What the runner and a worker say to each other. Each message is a pickled list of these."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from arena.model.events import Warn
from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.model.settings import Conditions, Entrant, Limits, Listening
from referee.game_file import GameFile


@dataclass(frozen=True, kw_only=True)
class Setup:
    """The first order."""

    conditions: Conditions
    games: tuple[str, ...]
    game_files: dict[str, GameFile] = field(default_factory=dict)
    """By id, for those of the games that are in one file."""
    logs: Path
    limits: Limits = field(default_factory=Limits)
    parallel: int = 1
    listening: Listening = field(default_factory=Listening)
    cores: tuple[int, ...] = ()
    """The cores that it shares with its bots; none for any."""
    takes_uploads: bool = False
    """If so, no worker benches a bot, and a submission that a cluster can't build forfeits."""
    tokens: dict[str, str] = field(default_factory=dict)
    """By remote entrant, for the one worker that listens for them."""


class Entrants(NamedTuple):
    """From now on these play, already prepared. A job waits until all its bots are among them."""

    entrants: tuple[Entrant, ...]


class Relayed(NamedTuple):
    """An encoded message of the protocol, to or from a bot in the runner's own process."""

    bot: str
    token: str
    message: bytes


class Job(NamedTuple):
    """Play this fixture."""

    fixture: Fixture
    position: int = 0
    rated: bool = True
    was_starved: bool = False
    """An earlier playing was void, since other programs kept a bot from its core."""


Playing = tuple[str, str, str]
"""A bot, its version, and a game."""


class Benched(NamedTuple):
    """A bot plays no more of this game in this run. Workers both report it and are told it."""

    playing: Playing
    why: str


class Withdrawn(NamedTuple):
    """Call off these bots' matches, whether they are waiting or running."""

    bots: frozenset[str]


WITHDRAWN = "one of its bots was withdrawn"


class WindDown(NamedTuple):
    """Finish the running matches, and start no more."""


class Up(NamedTuple):
    """The worker takes jobs."""

    port: int | None
    """Where remote bots dial in."""


class Refused(NamedTuple):
    """The worker can't run with these settings."""

    why: str


class CalledOff(NamedTuple):
    """A match was voided through no fault of a bot."""

    job: Job
    why: str


class Running(NamedTuple):
    """A match so far. It has hidden setups, but no answer to a decision that is still open."""

    match: str
    game: str
    bots: tuple[str, ...]
    actions: tuple[tuple[int, str], ...]
    seconds_left: tuple[float, ...]
    """As they were when the open decision began."""
    playing: float = 0
    """Tells this playing of the match from any other."""
    thinking_since: tuple[tuple[int, float], ...] = ()
    """The seats whose clocks run, and since when, in seconds since 1970."""
    rated: bool = True


class Status(NamedTuple):
    """Sent a few times a second, which also shows that the worker is alive."""

    running: list[Running]
    awaited: list[str]
    """Remote entrants that have matches to play and are not connected."""
    wound_down: bool


Order = Setup | Entrants | Job | Relayed | Benched | Withdrawn | WindDown
Report = Up | Refused | Relayed | Played | CalledOff | Benched | Status | Warn
