"""Tournaments and duels. Their other keywords are the keys of the tournament file."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, overload

from arena.api.results import Results
from arena.bots.source.in_process import version_in_process
from arena.check import dry_run as rehearsal
from arena.config.keys import read_keys
from arena.config.load import Carried, checked_tournament, settings_from
from arena.config.specs import Player
from arena.contests.duel import words
from arena.contests.duel.score import Duel
from arena.contests.duel.sprt import Sprt
from arena.contests.duel.verdict import Verdict, verdict_of
from arena.contests.tournament.duel import play_duel
from arena.contests.tournament.field import Intake
from arena.contests.tournament.frozen import frozen_entrants
from arena.contests.tournament.run import play_tournament
from arena.contests.tournament.stage import qualified
from arena.course.config import with_hand_ins
from arena.model.errors import InputError
from arena.model.events import Event, Listener, Stop, Warn
from arena.model.settings import Settings
from arena.results.store import Store
from referee.registry import UnknownGame, game_box

_Path = str | os.PathLike[str] | None


def _ignore(event: Event) -> None:
    """The API prints nothing."""


@overload
def run_tournament(
    file: _Path = ..., *, dry_run: Literal[True], **keys: Any
) -> rehearsal.DryRun: ...
@overload
def run_tournament(file: _Path = ..., **keys: Any) -> Results: ...
def run_tournament(
    file: _Path = None,
    *,
    out: _Path = None,
    fresh: bool = False,
    dry_run: bool = False,
    on_event: Listener = _ignore,
    stop: Stop | None = None,
    **keys: Any,
) -> Results | rehearsal.DryRun:
    """Play a tournament, or what is missing of the one in `out`. `keys` override the file's."""
    with _contest(file, out, on_event, keys) as (settings, intake, folder):
        if dry_run:
            return rehearsal.dry_run(settings, intake, folder, fresh, on_event)
        leaderboard, summary = play_tournament(
            settings, intake, folder, fresh, on_event, stop or Stop()
        )
        if out:
            return Results(leaderboard, summary, folder.absolute())
        with Store.open(folder) as store:
            return Results(leaderboard, summary, list(store.exported()))


def run_duel(
    game: str,
    first: Player,
    second: Player,
    *,
    elo0: float = 0,
    elo1: float = 20,
    alpha: float = 0.05,
    beta: float = 0.05,
    max_matches: int = 10_000,
    out: _Path = None,
    fresh: bool = False,
    on_event: Listener = _ignore,
    stop: Stop | None = None,
    **keys: Any,
) -> Verdict:
    """Find out whether `first` is stronger: pairs of matches, until a sequential test decides."""
    sprt = Sprt(elo0, elo1, alpha, beta)
    try:
        rules = game_box(game).rules
    except UnknownGame as error:
        raise InputError(str(error)) from None
    if rules.seats != 2:
        raise InputError(words.not_for_two(game, rules.seats, (str(first), str(second))))
    if not 2 <= max_matches <= 2_000_000:
        raise InputError(f"--max-matches must be from 2 to 2,000,000, not {max_matches}")
    if (options := keys.get("options")) and game not in options:
        keys["options"] = {game: options}
    keys |= {"games": [game], "bots": [first, second], "rounds": max_matches // 2}
    with _contest(None, out, on_event, keys) as (settings, _, folder):
        duel = Duel(
            game,
            (settings.entrants[0].name, settings.entrants[1].name),
            sprt,
            settings.rounds,
            settings.book,
        )
        counts = play_duel(duel, settings, folder, fresh, on_event, stop or Stop())
    for warning in words.warnings(duel, rules.has_opening, settings.opening, bool(settings.book)):
        on_event(Warn(warning))
    return verdict_of(duel, *counts)


@contextmanager
def _contest(
    file: _Path, out: _Path, on_event: Listener, keys: dict[str, Any]
) -> Iterator[tuple[Settings, Intake, Path]]:
    """The checked settings, and a folder to play in."""
    raise_errors = keys.pop("raise_errors", False)
    settings, intake = _settings(Path(file) if file else None, Path(out) if out else None, keys)
    for warning in settings.warnings:
        on_event(Warn(warning))
    entrants = tuple(
        replace(e, version=version_in_process(e.make_bot)) if e.make_bot and out else e
        for e in settings.entrants
    )
    with nullcontext(out) if out else tempfile.TemporaryDirectory(prefix="arena-") as folder:
        yield replace(settings, entrants=entrants, raise_errors=raise_errors), intake, Path(folder)


def _settings(file: Path | None, out: Path | None, keys: dict[str, Any]) -> tuple[Settings, Intake]:
    earlier, top = keys.pop("from_", None), keys.pop("top", None)
    if top is not None and not earlier:
        raise InputError("--top: needs --from, the results to take the best from")
    if earlier and keys.get("bots"):
        raise InputError("--bot: can't be used together with --from, which gives the entrants")
    try:
        carried = qualified(Path(earlier), top, out) if earlier else None
        return load_tournament(file, carried, **keys)
    except InputError:
        if frozen := out and frozen_entrants(out):
            return load_tournament(file, frozen, **keys)
        raise


def load_tournament(
    file: Path | None, carried: Carried | None = None, **flags: Any
) -> tuple[Settings, Intake]:
    """The settings with the whole field, and what gets the strangers' bots among it ready."""
    keys = read_keys(file, carried.keys if carried else None, **flags)
    settings = settings_from(keys, carried)
    if carried or "bots" in keys.flags:
        return checked_tournament(settings, keys), Intake()
    return with_hand_ins(settings, keys)
