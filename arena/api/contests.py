"""Tournaments, duels and tunings. Their other keywords are the keys of the tournament file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from arena.api.results import Results
from arena.bots.snapshot.take import removing_copies
from arena.bots.source.in_process import version_in_process
from arena.config.games import game_named
from arena.config.keys import read_keys
from arena.config.load import Carried, checked_tournament, settings_from
from arena.config.parameters import Given, read_ranges, read_values
from arena.config.specs import Player
from arena.contests.duel import words
from arena.contests.duel.sprt import Sprt
from arena.contests.duel.verdict import Verdict
from arena.contests.tournament.duel import play_duel
from arena.contests.tournament.field import Intake
from arena.contests.tournament.frozen import frozen_entrants
from arena.contests.tournament.run import play_tournament
from arena.contests.tournament.stage import qualified
from arena.course.stage import Qualified
from arena.model.errors import InputError
from arena.model.events import Event, Listener, Stop, Warn
from arena.model.settings import Settings
from arena.model.temporary import TemporaryFolder
from arena.results.store import Store
from referee.registry import game_box

if TYPE_CHECKING:
    from arena.authoring.tune.play import Tuning
    from arena.check.dry_run import DryRun

_Path = str | os.PathLike[str] | None


def _ignore(event: Event) -> None:
    """The API prints nothing."""


@overload
def run_tournament(file: _Path = ..., *, dry_run: Literal[True], **keys: Any) -> "DryRun": ...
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
) -> "Results | DryRun":
    """Play a tournament, or what is missing of the one in `out`. `keys` override the file's.

    With `dry_run=True`, the result is the dry run's: it has `passed`, `bots` and `plan`.
    """
    with _contest(file, out, on_event, keys, fresh) as (settings, intake, folder):
        if dry_run:
            from arena.check import dry_run as rehearsal  # It loads gRPC, which only workers need.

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
    parameters: Given = (),
    out: _Path = None,
    fresh: bool = False,
    on_event: Listener = _ignore,
    stop: Stop | None = None,
    **keys: Any,
) -> Verdict:
    """Find out whether `first` is stronger: pairs of matches, until a sequential test decides."""
    sprt, values = Sprt(elo0, elo1, alpha, beta), read_values(parameters)
    if (seats := game_box(game_named(game)).rules.seats) != 2:
        raise InputError(words.not_for_two(game, seats, (str(first), str(second))))
    keys = _for_two(game, [first, second], "--max-matches", max_matches, keys)
    with _contest(None, out, on_event, keys, fresh) as (settings, _, folder):
        one, other = settings.entrants
        settings = replace(settings, entrants=(replace(one, parameters=values), other))
        return play_duel(settings, sprt, folder, fresh, on_event, stop or Stop())


def tune(
    game: str,
    bot: Player,
    parameters: Given,
    *,
    matches: int = 4000,
    out: _Path = None,
    fresh: bool = False,
    on_event: Listener = _ignore,
    stop: Stop | None = None,
    **keys: Any,
) -> "Tuning":
    """Find better values for the bot's `parameters`, each given as `name: (start, low, high)`."""
    from arena.authoring.tune.play import play_tuning

    ranges = read_ranges(parameters)
    if (seats := game_box(game_named(game)).rules.seats) != 2:
        raise InputError(f"tuning needs a game of two seats, and {game} has {seats}")
    # The settings are checked with an opponent, whose place the bot's second copy then takes.
    keys = _for_two(game, [bot, "random"], "--matches", matches, keys)
    with _contest(None, out, on_event, keys, fresh) as (settings, _, folder):
        if settings.entrants[0].remote:
            raise InputError("a remote bot can't be tuned; give its file, folder or command")
        return play_tuning(settings, ranges, matches, folder, fresh, on_event, stop or Stop())


def _for_two(
    game: str, bots: list[Player], flag: str, matches: int, keys: dict[str, Any]
) -> dict[str, Any]:
    if type(matches) is not int or not 2 <= matches <= 2_000_000:
        raise InputError(f"{flag} must be from 2 to 2,000,000, not {matches}")
    if (options := keys.get("options")) and not options.keys() & {game, game_named(game)}:
        keys["options"] = {game: options}
    return keys | {"games": [game], "bots": bots, "rounds": matches // 2}


@contextmanager
def _contest(
    file: _Path, out: _Path, on_event: Listener, keys: dict[str, Any], fresh: bool
) -> Iterator[tuple[Settings, Intake, Path]]:
    """The checked settings, and a folder to play in."""
    raise_errors = keys.pop("raise_errors", False)
    results = Path(out) if out else None
    settings, intake = _settings(Path(file) if file else None, results, keys, fresh)
    for warning in settings.warnings:
        on_event(Warn(warning))
    entrants = tuple(
        replace(e, version=version_in_process(e.make_bot)) if e.make_bot and out else e
        for e in settings.entrants
    )
    with nullcontext(out) if out else TemporaryFolder() as folder, removing_copies(Path(folder)):
        yield replace(settings, entrants=entrants, raise_errors=raise_errors), intake, Path(folder)


def _settings(
    file: Path | None, out: Path | None, keys: dict[str, Any], fresh: bool = False
) -> tuple[Settings, Intake]:
    earlier, top = keys.pop("from_", None), keys.pop("top", None)
    if top is not None and not earlier:
        raise InputError("--top: needs --from, the results to take the best from")
    if earlier and keys.get("bots"):
        raise InputError("--bot: can't be used together with --from, which gives the entrants")
    try:
        if not earlier:
            return load_tournament(file, None if fresh else out, **keys)
        return _carrying(qualified(Path(earlier), top, out), file, keys), Qualified(Path(earlier))
    except InputError:
        if frozen := out and frozen_entrants(out):
            return _carrying(frozen, file, keys), Intake()
        raise


def _carrying(carried: Carried, file: Path | None, flags: dict[str, Any]) -> Settings:
    keys = read_keys(file, carried.keys, **flags)
    return checked_tournament(settings_from(keys, carried), keys)


def load_tournament(
    file: Path | None, results: Path | None = None, /, **flags: Any
) -> tuple[Settings, Intake]:
    """The settings with the whole field, and what gets the strangers' bots among it ready."""
    keys = read_keys(file, **flags)
    settings = settings_from(keys)
    if "submissions" not in keys and "baselines" not in keys:
        return checked_tournament(settings, keys), Intake()
    from arena.course.config import with_course  # It loads a referee, which is slow.

    return with_course(settings, keys, results)
