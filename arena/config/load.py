"""The top of the tournament file, with the flags of `arena run` laid over it."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from arena.config.advice import advice
from arena.config.book import read_book
from arena.config.bots import BOT_KEYS
from arena.config.clock import cpu_clock_fault
from arena.config.commands import absolute
from arena.config.entrants import DEFAULTS_KEYS, with_entrants
from arena.config.games import known_games, read_options, with_option_flags
from arena.config.limits import LIMIT_KEYS, REMOTE_KEYS, read_limits, read_listening
from arena.config.specs import Players
from arena.ladder.config import LADDER_KEYS, for_a_ladder
from arena.model.errors import InputError
from arena.model.settings import DEFAULT_TIME, Entrant, Limits, Settings
from arena.model.tomlfile import TomlTable, read_toml
from arena.pairing import PAIRINGS, Plan
from referee.clock import TimeControl, parse_time_control
from referee.registry import game_box, load_game

DEFAULT_FILE = Path("tournament.toml")

TOP_KEYS = (
    *("name", "games", "pairing", "rounds", "time", "clock", "seed", "opening", "rating"),
    *("matches", "anchor"),
    *("workers", "parallel", "scheduler", "submissions", "sandbox", "listen"),
    *("book", "publish_errors", "publish_notes"),
    *("roster", "defaults", "options", "limits", "remote", "ladder", "bots"),
)
_PATH_KEYS = ("book", "submissions", "roster")
_FLAG_NAMES = {"games": "game", "bots": "bot"}


class _Flags(TomlTable):
    """Flags get the checks of the keys that they override, and their own names in errors."""

    def error(self, key: str, cause: str) -> InputError:
        return InputError(f"--{_FLAG_NAMES.get(key, key)}: {cause}")


class Carried(NamedTuple):
    """What a run takes from stored results. The entrants replace the file's whole field."""

    entrants: tuple[Entrant, ...]
    keys: Mapping[str, Any] = {}
    """For what neither the file nor a flag sets; and likewise the limits."""
    limits: Limits | None = None
    warnings: tuple[str, ...] = ()


def load_settings(
    file: Path | None,
    *,
    bots: Players = (),
    option: Sequence[str] = (),
    no_sandbox: bool = False,
    carried: Carried | None = None,
    is_ladder: bool = False,
    **keys: Any,
) -> Settings:
    """`keys` override the file's, unless None. Raises `InputError` for all that is wrong."""
    if isinstance(games := keys.pop("games", None), str):
        games = [games]
    earlier = TomlTable(dict(carried.keys if carried else {}), "--from")
    if file is None and not games and not bots and (not carried or DEFAULT_FILE.exists()):
        file = _default_file()
    top = TomlTable({}, "") if file is None else read_toml(file)
    folder = Path(os.path.abspath(file)).parent if file else Path.cwd()
    if games or (file is None and "games" not in earlier):
        keys["games"] = list(games or ())
    keys = {key: value for key, value in keys.items() if value is not None}
    keys |= {key: os.path.abspath(keys[key]) for key in _PATH_KEYS if key in keys}
    flags = _Flags(keys, "keywords")
    _check_keys(top)
    _check_keys(flags)

    def holder(key: str) -> TomlTable:
        return flags if key in flags else earlier if key in earlier and key not in top else top

    settings = _without_entrants(holder, folder)
    options = with_option_flags(settings.options, option, settings.games)
    settings = _with_book(replace(settings, options=options), holder("book"), folder)
    if no_sandbox and flags.flag("sandbox"):
        raise flags.error("sandbox", "can't be used together with --no-sandbox")
    if carried:
        settings = _with_carried(settings, carried, "limits" in holder("limits"), no_sandbox)
        if "anchor" not in flags and settings.anchor not in {e.name for e in carried.entrants}:
            settings = replace(settings, anchor=None)  # the file's did not qualify
    else:
        settings = with_entrants(settings, holder, folder, bots, no_sandbox)
    if any(entrant.make_bot for entrant in settings.entrants) and "time" not in holder("time"):
        settings = replace(settings, time=None)
    if is_ladder:
        settings = for_a_ladder(settings, top)
    else:
        _check_enough(settings, flags if bots or file is None else top)
        _check_pairing(settings, holder("pairing"))
    if settings.clock == "cpu":
        fault = cpu_clock_fault(settings.entrants, settings.parallel, not settings.scheduler)
        if fault:
            raise holder("clock").error("clock", fault)
    return replace(settings, warnings=(*settings.warnings, *advice(settings)))


def _with_carried(
    settings: Settings, carried: Carried, has_limits: bool, no_sandbox: bool
) -> Settings:
    entrants = tuple(replace(e, sandboxed=e.sandboxed and not no_sandbox) for e in carried.entrants)
    return replace(
        settings,
        entrants=entrants,
        sandbox=all(entrant.sandboxed for entrant in entrants if entrant.submission),
        limits=settings.limits if has_limits else carried.limits or settings.limits,
        warnings=(*settings.warnings, *carried.warnings),
    )


def _default_file() -> Path:
    if not DEFAULT_FILE.exists():
        raise InputError(
            f"there is no {DEFAULT_FILE} here; write one with `arena init`, name another file, "
            "or give --game and --bot"
        )
    return DEFAULT_FILE


def _check_keys(top: TomlTable) -> None:
    top.allow_only(TOP_KEYS)
    _allow_only(top.table("limits"), LIMIT_KEYS)
    _allow_only(top.table("remote"), REMOTE_KEYS)
    _allow_only(top.table("defaults"), DEFAULTS_KEYS)
    _allow_only(top.table("ladder"), LADDER_KEYS)
    for bot in top.tables("bots"):
        _allow_only(bot, BOT_KEYS)


def _allow_only(table: TomlTable, keys: Sequence[str]) -> None:
    for key in table.values:
        if key in TOP_KEYS and key not in keys:
            raise table.error(key, "unknown key here; move it above the file's first [table]")
    table.allow_only(keys)


def _without_entrants(holder: Callable[[str], TomlTable], folder: Path) -> Settings:
    """`holder` gives the table that has the last word on a key."""

    def number(key: str, least: int, most: int) -> int | None:
        return holder(key).integer(key, least, most)

    games = known_games(holder("games"))
    options = read_options(holder("options").table("options"))
    unused = [
        game for game in options if game not in games and holder("games") is holder("options")
    ]
    return Settings(
        name=holder("name").text("name") or Settings.name,
        games=games,
        entrants=(),
        options={game: values for game, values in options.items() if game in games},
        pairing=holder("pairing").choice("pairing", PAIRINGS) or Settings.pairing,
        rounds=number("rounds", 1, 1_000_000) or Settings.rounds,
        matches=_budget(holder),
        anchor=holder("anchor").text("anchor") or None,
        time=_time_control(holder("time")),
        clock="cpu" if holder("clock").choice("clock", ("wall", "cpu")) == "cpu" else "wall",
        seed=number("seed", 0, 2**256),
        opening=number("opening", 0, 1000) or 0,
        rating="online"
        if holder("rating").choice("rating", ("batch", "online")) == "online"
        else "batch",
        workers=number("workers", 1, 1024),
        parallel=number("parallel", 1, 1024) or Settings.parallel,
        scheduler=holder("scheduler").text("scheduler") or None,
        publish_errors=holder("publish_errors").flag("publish_errors") is not False,
        publish_notes=bool(holder("publish_notes").flag("publish_notes")),
        limits=read_limits(holder("limits").table("limits")),
        listening=read_listening(holder("listen"), holder("remote").table("remote"), folder),
        warnings=tuple(f"[options.{game}] does nothing: games leaves it out" for game in unused),
    )


def _with_book(settings: Settings, table: TomlTable, folder: Path) -> Settings:
    if (name := table.text("book")) is None:
        return settings
    if len(settings.games) > 1:
        raise table.error("book", "holds the openings of one game, and there are several games")
    if settings.opening:
        raise table.error("book", "can't be used together with opening")
    game = load_game(settings.games[0], settings.options.get(settings.games[0]))
    return replace(settings, book=read_book(absolute(name, folder), game))


def _budget(holder: Callable[[str], TomlTable]) -> int | None:
    matches, asks = holder("matches").integer("matches", 1, 10**9), holder("pairing")
    if matches is None or PAIRINGS[asks.text("pairing") or Settings.pairing].takes_budget:
        return matches
    if isinstance(asks, _Flags) and asks is not holder("matches"):
        return None  # It goes with the file's pairing, which a flag has replaced.
    raise holder("matches").error("matches", "is for adaptive pairing; the others go by rounds")


def _time_control(table: TomlTable) -> TimeControl | None:
    if "time" not in table:
        return DEFAULT_TIME
    try:
        return parse_time_control(str(table.values["time"]))
    except ValueError as error:
        raise table.error("time", str(error)) from None


def _check_enough(settings: Settings, table: TomlTable) -> None:
    entrants = len(settings.entrants)
    for game in settings.games:
        seats = game_box(game).rules.seats
        if entrants < seats:
            cause = f"too few bots: {game} needs at least {seats}, not {entrants}"
            left_out = (one.described() for one in settings.left_out)
            raise table.error("bots", "\n".join([cause, *left_out]))


def _check_pairing(settings: Settings, table: TomlTable) -> None:
    names = [entrant.name for entrant in settings.entrants]
    for game in settings.games:
        seats = game_box(game).rules.seats
        plan = Plan(game, seats, names, settings.rounds, matches=settings.matches_per_game)
        try:
            PAIRINGS[settings.pairing].check(plan)
        except InputError as error:
            raise table.error("pairing", str(error)) from None
