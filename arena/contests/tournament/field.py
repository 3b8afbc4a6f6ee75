"""Gets the entrants ready to play. A faulty submission is left out, and stops no other."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.bots import saved
from arena.bots.build.requirements import unmet_requirements
from arena.bots.prepare import BotFault, content_hash, prepare, require_sandbox
from arena.config.names import name_key
from arena.course.hand_ins import HandIns, plays_other_games, version_if_readable
from arena.model.events import Listener, Note, Warn
from arena.model.settings import Entrant, LeftOut, Settings
from arena.model.text import listed
from arena.results.store import Store
from referee.registry import game_box


class Field(NamedTuple):
    ready: tuple[Entrant, ...]
    """The entrants that can play, each prepared."""
    left_out: dict[str, str]
    """The others' versions, by name; empty where even that can't be read."""
    seeding: list[str]
    """All the names."""
    report: tuple[LeftOut, ...] = ()
    """Every hand-in that does not play, but for those that a later one replaces."""


def prepare_field(
    settings: Settings, withdrawn: set[str], store: Store, on_event: Listener
) -> Field:
    entrants = [entrant for entrant in settings.entrants if entrant.name not in withdrawn]
    if any(entrant.sandboxed for entrant in entrants):
        require_sandbox()
    games = {*settings.games, *(() if store.is_new else store.tournament.games)}
    playing, report = _listed_bots(entrants, settings, games, store.folder, on_event)

    seeding = [entrant.name for entrant in settings.entrants]
    named = {name_key(name) for name in (*seeding, *withdrawn)}
    unusable = {
        one.name: None
        for one in settings.left_out
        if one.kind not in ("missing", "unmatched") and name_key(one.name) not in named
    }
    hand_ins = HandIns(settings, games, store, on_event)
    hand_ins.choose([entrant for entrant in entrants if entrant.submission], list(unusable))
    playing |= hand_ins.playing
    if returning := [name for name in unusable if name in playing]:
        first = [entrant.name for entrant in settings.entrants if not entrant.submission]
        seeding = first + sorted([*seeding[len(first) :], *returning], key=name_key)

    report += [one for one in settings.left_out if one.name not in withdrawn] + hand_ins.left_out
    report = [replace(one, still_playing=one.name in hand_ins.playing) for one in report]
    report.sort(key=lambda one: name_key(one.name))
    ready = tuple(playing[name] for name in seeding if name in playing)
    for one in report:
        on_event(Warn(one.described(in_full=True)))
    for note in _replacements(ready, settings):
        on_event(Note(note))
    for warning in (*filter(None, map(unmet_requirements, ready)), *_copies(ready, store.folder)):
        on_event(Warn(warning))
    absent = [entrant for entrant in entrants if entrant.name not in playing]
    versions = {entrant.name: version_if_readable(entrant, store.folder) for entrant in absent}
    return Field(ready, versions, seeding, tuple(report))


def save_versions(
    ready: tuple[Entrant, ...], store: Store, on_event: Listener, *, rehearsal: bool
) -> None:
    """Keeps what is about to play, and names the data files that have changed under its matches."""
    has_matches = store.total() > 0
    if not (has_matches or rehearsal):
        saved.forget_data_files(store.folder)
    for entrant in ready:
        if not rehearsal:
            saved.save(entrant, store.folder)
        changed = saved.changed_data_files(entrant, store.folder, remember=not rehearsal)
        if changed and has_matches:
            on_event(
                Warn(
                    f"{listed(changed)} {'has' if len(changed) == 1 else 'have'} changed since "
                    f"{entrant.name} first played here, but the data beside a one-file bot is no "
                    "part of its version, so its stored matches still count. Pass --fresh to play "
                    "them again, or give the bot a folder with a bot.toml."
                )
            )


def _listed_bots(
    entrants: list[Entrant], settings: Settings, games: set[str], folder: Path, on_event: Listener
) -> tuple[dict[str, Entrant], list[LeftOut]]:
    """The organiser's own, in which a fault stops the run."""
    spare = len(entrants) - max(game_box(game).rules.seats for game in settings.games)
    playing, left_out = {}, list[LeftOut]()
    for entrant in (entrant for entrant in entrants if not entrant.submission):
        if entrant.source and not entrant.command:
            on_event(Note(f"Preparing {entrant.name}"))
        ready = prepare(entrant, folder, settings.limits)
        if any(map(ready.plays, games)) or len(left_out) >= spare:
            playing[ready.name] = ready
        else:
            left_out.append(LeftOut(name=ready.name, kind="games", cause=plays_other_games(ready)))
    return playing, left_out


def _replacements(ready: tuple[Entrant, ...], settings: Settings) -> Iterator[str]:
    for entrant in ready:
        earlier = settings.earlier_uploads.get(entrant.name, [])
        if entrant.source in earlier:
            earlier = earlier[earlier.index(entrant.source) + 1 :]
        if earlier and entrant.source:
            latest = entrant.source.name if entrant.defaults else "the version that last played"
            yield f"{entrant.name}: {latest} replaces {listed([path.name for path in earlier])}"


def _copies(ready: tuple[Entrant, ...], folder: Path) -> Iterator[str]:
    alike = defaultdict(list)
    for entrant in ready:
        if entrant.submission:
            with suppress(BotFault):
                alike[content_hash(entrant, folder)].append(entrant.name)
    for names in alike.values():
        if len(names) > 1:
            yield f"{listed(names, len(names))} have handed in identical bots"
