"""A tournament as the organiser asked for it, already checked."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from arena.model.kind import TOURNAMENT, Kind
from referee.clock import MILLISECOND, SECOND, TimeControl
from referee.game import Game
from referee.options import OptionValue
from referee.registry import load_game

LEVELS = tuple(f"level{number}" for number in range(1, 11))
BUILTINS = ("random", "greedy", "search", *LEVELS)
# -P keeps the working folder off sys.path, where a random.py would shadow the library's.
BUILTIN_COMMAND = ("python", "-P", "-m", "arenabot.builtin")
DEFAULT_TIME = TimeControl(10 * SECOND, 100 * MILLISECOND)


@dataclass(frozen=True, kw_only=True)
class Defaults:
    """How to build and run a hand-in that has no bot.toml."""

    command: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    protocol: str | None = None
    rules: bool = False


@dataclass(frozen=True, kw_only=True)
class LeftOut:
    """A hand-in that does not play, or somebody on the roster who has none."""

    name: str
    """The entrant's, or a number such as `hand-in 1` for a file that is nobody's."""
    kind: str
    """`missing`, `unmatched`, `not a bot`, `ambiguous`, `name`, `broken` or `games`."""
    cause: str
    """In one line."""
    person: str = ""
    """Whose alias `name` is, if it is one."""
    still_playing: bool = False
    """Whether another hand-in or an earlier version plays under this name."""
    file: str = ""
    """Private: its name in the inbox."""
    detail: str = ""
    """Private: the whole report, with paths and what the build printed."""

    def described(self, in_full: bool = False) -> str:
        """For the organiser."""
        file = f" ({self.file})" if self.file else ""
        other = ", and an earlier or other hand-in plays" if self.still_playing else ""
        name = f"{self.name} ({self.person})" if self.person else self.name
        return f"{name}: left out{file}{other}: {(in_full and self.detail) or self.cause}"


@dataclass(frozen=True, kw_only=True, eq=False)
class Snapshot:
    """The temporary copy from which a bot of the user's own is started."""

    root: Path
    command: tuple[str, ...]
    directory: Path
    variables: dict[str, str]
    files: dict[str, Path] = field(default_factory=dict)
    """By path in the bot's folder, the copies of its source and its data."""
    confirm: Callable[[bool], None] | None = None
    """To call before its matches are stored, with whether its processes have ended. It raises
    WorkError if they may not be this version's."""

    def __getstate__(self) -> dict[str, Any]:
        """A worker needs only what starts the bot."""
        return vars(self) | {"files": {}, "confirm": None}


@dataclass(frozen=True, kw_only=True)
class Entrant:
    """One bot in a tournament."""

    name: str
    command: tuple[str, ...] = ()
    """As written: `python` still stands for the interpreter that runs the arena."""
    directory: Path | None = None
    """Where the command runs."""
    source: Path | None = None
    """The file, folder or archive that holds the bot's own code."""
    arguments: tuple[str, ...] = ()
    """To follow the command that its bot.toml gives."""
    defaults: Defaults | None = None
    """Set if `source` is read as a hand-in, in which the bot has to be looked for."""
    build: tuple[str, ...] = ()
    games: frozenset[str] | None = None
    """The games that it plays; None for all. It forfeits the others."""
    protocol: Literal["grpc", "stdio", "in-process"] = "grpc"
    make_bot: Callable[[], Any] | None = None
    """For a bot that plays in process. It never travels to a worker."""
    rules: bool = False
    """Whether it gets a rules service of its own."""
    time: str | None = None
    """Its own time control, in place of the contest's. Like `parameters`, it is in its version."""
    parameters: tuple[tuple[str, float], ...] = ()
    submission: bool = False
    """A hand-in or an upload: a fault in it leaves it out, instead of stopping the tournament."""
    stranger: bool = True
    """Somebody else's, which a bot is until `config.trust` has found it to be the user's own."""
    sandbox: bool | None = None
    """Whether the user asked for the sandbox; None if they said nothing."""
    remote: bool = False
    baseline: str = ""
    """If it plays every entrant and takes no rank, its name; or that of the one that it copies."""
    version: str = ""
    """A hash of the command, the source and the data, set when the entrant is prepared."""
    snapshot: Snapshot | None = field(default=None, compare=False)

    def plays(self, game: str) -> bool:
        return self.games is None or game in self.games

    @property
    def sandboxed(self) -> bool:
        """The one rule, for builds and for play."""
        is_launched = not (self.remote or self.make_bot)
        return is_launched and (self.stranger if self.sandbox is None else self.sandbox)

    @property
    def builtin(self) -> str | None:
        """A stranger's bot that copies the command is not one, so it stays in the sandbox."""
        is_builtin = self.command[:-1] == BUILTIN_COMMAND and not self.stranger
        return self.command[-1] if is_builtin else None


@dataclass(frozen=True)
class Conditions:
    """What decides a match, beside its fixture and its bots."""

    seed: int
    options: dict[str, dict[str, OptionValue]] = field(default_factory=dict)
    time: TimeControl | None = None
    clock: Literal["wall", "cpu"] = "wall"
    opening: int = 0


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What a bot may use. Times are in nanoseconds."""

    start: int = 20 * SECOND
    """To connect, and again to get ready for each match."""
    build: int = 600 * SECOND
    decision: int = 3600 * SECOND
    """With no clock, a bot that takes longer than this is taken to hang."""
    memory_mb: int = 1024
    memory_for_all: bool = False
    """Whether `memory_mb` binds bots outside the sandbox too: only if the organiser set it."""
    processes: int = 256
    disk_mb: int = 256


@dataclass(frozen=True, kw_only=True)
class Listening:
    """Where and how remote bots dial in. Times are in nanoseconds."""

    address: str = "127.0.0.1:7070"
    certificate: Path | None = None
    key: Path | None = None
    insecure: bool = False
    """Allows an address other than loopback without TLS."""
    wait: int = 300 * SECOND
    """How long a remote entrant may stay away before its matches are forfeited."""
    grace: int = 0
    """Taken off each of a remote bot's times, for network delay."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """All that decides which matches are played, and how."""

    games: tuple[str, ...]
    entrants: tuple[Entrant, ...]
    kind: Kind = TOURNAMENT
    name: str = "Tournament"
    options: dict[str, dict[str, OptionValue]] = field(default_factory=dict)
    """By game, only those that differ from the defaults."""
    pairing: str = "round-robin"
    rounds: int = 2
    matches: int | None = None
    """Adaptive pairing's budget for all games together, in place of `rounds`."""
    anchor: str | None = None
    time: TimeControl | None = DEFAULT_TIME
    clock: Literal["wall", "cpu"] = "wall"
    seed: int | None = None
    opening: int = 0
    book: tuple[tuple[str, ...], ...] = ()
    rating: Literal["batch", "online"] = "batch"
    workers: int | None = None
    parallel: int = 1
    scheduler: str | None = None
    limits: Limits = Limits()
    listening: Listening = Listening()
    raise_errors: bool = False
    """Whether the exception of a bot in process reaches the caller, in place of a forfeit."""
    publish_errors: bool = False
    """Whether the public sees the error texts of strangers' bots."""
    publish_notes: bool = False
    """And their notes."""
    defaults: Defaults = Defaults()
    sandbox: bool = True
    """Whether strangers' bots are confined."""
    warnings: tuple[str, ...] = ()
    """What is allowed but probably not meant, for the command to print."""

    def conditions(self, seed: int) -> Conditions:
        return Conditions(seed, self.options, self.time, self.clock, self.opening)

    def rules(self, game: str) -> Game[Any]:
        """With its options here, on which even its number of seats may depend."""
        return load_game(game, self.options.get(game))

    @property
    def matches_per_game(self) -> int | None:
        return self.matches and self.matches // len(self.games)
