"""Turns the keys of a tournament file into checked `Settings`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from arena.config.advice import advice, seed_fault
from arena.config.book import read_book
from arena.config.bots import BOT_KEYS
from arena.config.clock import cpu_clock_fault
from arena.config.entrants import DEFAULTS_KEYS, check_size, with_entrants
from arena.config.games import lookahead_fault, read_games, with_option_flags
from arena.config.keys import Keys, allow_only, read_keys
from arena.config.limits import LIMIT_KEYS, REMOTE_KEYS, read_limits, read_listening
from arena.config.own_clocks import with_own_clocks
from arena.config.trust import with_sandbox
from arena.model.errors import InputError
from arena.model.record_files import LONGEST_LABEL
from arena.model.settings import DEFAULT_TIME, Entrant, LeftOut, Limits, Settings
from arena.pairing import PAIRINGS, Plan
from referee.clock import TimeControl, parse_time_control

_TABLES = {"limits": LIMIT_KEYS, "remote": REMOTE_KEYS, "defaults": DEFAULTS_KEYS}


class Carried(NamedTuple):
    """What a run takes from stored results. The entrants replace the file's whole field."""

    entrants: tuple[Entrant, ...]
    keys: Mapping[str, Any] = {}
    """For what neither the file nor a flag sets; and likewise the limits."""
    limits: Limits | None = None
    warnings: tuple[str, ...] = ()


def load_settings(file: Path | None, **flags: Any) -> Settings:
    """A tournament among the bots that are listed. Raises `InputError` for all that is wrong."""
    keys = read_keys(file, **flags)
    return checked_tournament(settings_from(keys), keys)


def settings_from(keys: Keys, carried: Carried | None = None) -> Settings:
    """The caller may add entrants, and then has the whole `checked`."""
    for key, known in _TABLES.items():
        allow_only(keys.table(key), known)
    for bot in () if "bots" in keys.flags else keys.tables("bots"):
        allow_only(bot, BOT_KEYS)
    settings = _with_book(_without_entrants(keys), keys)
    settings = replace(settings, sandbox=keys.flag("sandbox") is not False)
    if carried:
        settings = _with_carried(settings, carried, "limits" in keys, keys.flag("sandbox"))
        if "anchor" not in keys.flags and settings.anchor not in {e.name for e in carried.entrants}:
            settings = replace(settings, anchor=None)  # the file's did not qualify
    else:
        settings = with_entrants(settings, keys)
    if any(entrant.make_bot for entrant in settings.entrants) and "time" not in keys:
        settings = replace(settings, time=None)
    return settings


def checked(settings: Settings, keys: Keys) -> Settings:
    """What any contest asks of its whole field."""
    settings = with_own_clocks(settings, keys)
    for entrant, game in product(settings.entrants, settings.games):
        if why := lookahead_fault(entrant, game, settings.options.get(game, {})):
            raise keys.error("bots", why)
    if settings.clock == "cpu":
        fault = cpu_clock_fault(settings.entrants, settings.parallel, not settings.scheduler)
        if fault:
            raise keys.error("clock", fault)
    if fault := seed_fault(settings):
        raise keys.error("seed", fault)
    return replace(settings, warnings=(*settings.warnings, *advice(settings)))


def checked_tournament(
    settings: Settings, keys: Keys, left_out: Sequence[LeftOut] = ()
) -> Settings:
    """A tournament also needs a field that suits its games and its pairing."""
    names = [entrant.name for entrant in settings.entrants]
    check_size(len(names), keys)
    for game in settings.games:
        seats = settings.rules(game).seats
        if len(names) < seats:
            cause = f"too few bots: {game} needs at least {seats}, not {len(names)}"
            raise keys.error("bots", "\n".join([cause, *(one.described() for one in left_out)]))
        plan = Plan(game, seats, names, settings.rounds, matches=settings.matches_per_game)
        try:
            PAIRINGS[settings.pairing].check(plan)
        except InputError as error:
            raise keys.error("pairing", str(error)) from None
    return checked(settings, keys)


def _with_carried(
    settings: Settings, carried: Carried, has_limits: bool, sandbox: bool | None
) -> Settings:
    return replace(
        settings,
        entrants=tuple(with_sandbox(entrant, sandbox) for entrant in carried.entrants),
        limits=settings.limits if has_limits else carried.limits or settings.limits,
        warnings=(*settings.warnings, *carried.warnings),
    )


def _without_entrants(keys: Keys) -> Settings:
    games, options = read_games(keys)
    is_from_one_place = ("games" in keys.flags) == ("options" in keys.flags)
    unused = [game for game in options if game not in games and is_from_one_place]
    pairing = keys.choice("pairing", PAIRINGS) or Settings.pairing
    return Settings(
        name=_name(keys),
        games=games,
        entrants=(),
        options=with_option_flags(options, keys.flags.get("option", ()), games),
        pairing=pairing,
        rounds=keys.integer("rounds", 1, 1_000_000) or Settings.rounds,
        matches=_budget(keys, pairing),
        anchor=keys.text("anchor") or None,
        time=_time_control(keys),
        clock="cpu" if keys.choice("clock", ("wall", "cpu")) == "cpu" else "wall",
        seed=keys.integer("seed", 0, 2**256),
        opening=keys.integer("opening", 0, 1000) or 0,
        rating="online" if keys.choice("rating", ("batch", "online")) == "online" else "batch",
        workers=keys.integer("workers", 1, 1024),
        parallel=keys.integer("parallel", 1, 1024) or Settings.parallel,
        scheduler=keys.text("scheduler") or None,
        publish_errors=bool(keys.flag("publish_errors")),
        publish_notes=bool(keys.flag("publish_notes")),
        limits=read_limits(keys.table("limits")),
        listening=read_listening(keys, keys.table("remote"), keys.folder),
        warnings=tuple(f"[options.{game}] does nothing: games leaves it out" for game in unused),
    )


def _name(keys: Keys) -> str:
    name = keys.text("name") or Settings.name
    if len(name) > LONGEST_LABEL:
        raise keys.error("name", f"is longer than the limit of {LONGEST_LABEL} characters")
    return name


def _with_book(settings: Settings, keys: Keys) -> Settings:
    if (path := keys.path("book")) is None:
        return settings
    if len(settings.games) > 1:
        raise keys.error("book", "is for one game, but the tournament has several games")
    if settings.opening:
        raise keys.error("book", "can't be used together with opening")
    game = settings.rules(settings.games[0])
    return replace(settings, book=read_book(path, game))


def _budget(keys: Keys, pairing: str) -> int | None:
    matches = keys.integer("matches", 1, 10**9)
    if matches is None or PAIRINGS[pairing].takes_budget:
        return matches
    if "pairing" in keys.flags and "matches" not in keys.flags:
        return None  # It goes with the file's pairing, which a flag has replaced.
    raise keys.error("matches", "is for adaptive pairing only; set rounds instead")


def _time_control(keys: Keys) -> TimeControl | None:
    try:
        return parse_time_control(str(keys.values["time"])) if "time" in keys else DEFAULT_TIME
    except ValueError as error:
        raise keys.error("time", str(error)) from None
