"""Gets the entrants ready to play. A faulty submission is left out, and stops no other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from arena.bots.build.requirements import unmet_requirements
from arena.bots.prepare import BotFault, prepare, require_sandbox, version_of
from arena.config.names import name_key
from arena.model.events import Listener, Note, Warn
from arena.model.settings import Entrant, LeftOut, Settings
from arena.model.text import listed
from arena.results.store import Store, StoreWriter

_MOST_MISSING = 20


class Field(NamedTuple):
    ready: tuple[Entrant, ...]
    """The entrants that can play, each prepared."""
    left_out: dict[str, str]
    """The others' versions, by name; empty where even that can't be read."""
    seeding: list[str]
    """All the names."""
    report: tuple[LeftOut, ...] = ()
    """Every hand-in that does not play, but for those that a later one replaces."""


class Intake:
    """Gets the strangers' bots ready. A subclass may know of more than the settings list."""

    def __init__(self) -> None:
        self.remarks: dict[str, list[str]] = defaultdict(list)
        """By entrant, for the organiser."""
        self.seconds = 0.0
        """The time taken by work that a dry run does not spare the run."""

    def take_in(
        self, settings: Settings, withdrawn: set[str], store: StoreWriter, on_event: Listener
    ) -> tuple[list[Entrant], list[LeftOut]]:
        """Those that can play, each prepared, and what is left out."""
        strangers = (e for e in settings.entrants if e.submission and e.name not in withdrawn)
        tried = [ready_or_left_out(entrant, settings, store, on_event) for entrant in strangers]
        ready = [one for one in tried if isinstance(one, Entrant)]
        return ready, [one for one in tried if isinstance(one, LeftOut)]

    def entered(
        self, field: Field, settings: Settings, store: StoreWriter, on_event: Listener
    ) -> None:
        """Hears that the field is stored, and about to play. It may be a frozen one."""


def prepare_field(
    settings: Settings, intake: Intake, withdrawn: set[str], store: StoreWriter, on_event: Listener
) -> Field:
    entrants = [entrant for entrant in settings.entrants if entrant.name not in withdrawn]
    if any(entrant.sandboxed for entrant in entrants):
        require_sandbox()
    playing, report = _listed_bots(entrants, settings, store, on_event)
    strangers, left_out = intake.take_in(settings, withdrawn, store, on_event)
    playing |= {entrant.name: entrant for entrant in strangers}

    seeding = [entrant.name for entrant in settings.entrants]
    if not playing.keys() <= set(seeding):
        first = [entrant.name for entrant in settings.entrants if not entrant.submission]
        seeding = first + sorted({*seeding, *playing} - {*first}, key=name_key)
    report = sorted(report + left_out, key=lambda one: name_key(one.name))
    ready = tuple(playing[name] for name in seeding if name in playing)
    for line in described(report, in_full=True):
        on_event(Warn(line))
    for warning in filter(None, map(unmet_requirements, ready)):
        on_event(Warn(warning))
    absent = [entrant for entrant in entrants if entrant.name not in playing]
    versions = {entrant.name: version_if_readable(entrant, store.folder) for entrant in absent}
    # No result may stand for somebody whose hand-in is in doubt, or is no longer a bot.
    doubtful = [one.name for one in left_out if one.kind != "missing" and one.name not in playing]
    return Field(ready, dict.fromkeys(doubtful, "") | versions, seeding, tuple(report))


def described(left_out: Sequence[LeftOut], in_full: bool = False) -> Iterator[str]:
    """A line for each, but one line for a crowd that has handed in nothing."""
    missing = [one.person or one.name for one in left_out if one.kind == "missing"]
    is_crowd = len(missing) > _MOST_MISSING
    yield from (one.described(in_full) for one in left_out if not is_crowd or one.kind != "missing")
    if is_crowd:
        yield f"{len(missing):,} on the roster have handed in nothing: {listed(missing)}"


def ready_or_left_out(
    entrant: Entrant, settings: Settings, store: Store, on_event: Listener
) -> Entrant | LeftOut:
    """A stranger's bot, prepared; or why it can't play."""
    on_event(Note(f"Preparing {entrant.name}"))
    try:
        ready = prepare(entrant, store.folder, settings.limits)
    except BotFault as fault:
        return LeftOut(name=entrant.name, kind="broken", cause=fault.cause, detail=str(fault))
    return _for_other_games(ready, settings, store) or ready


def version_if_readable(entrant: Entrant, folder: Path) -> str:
    try:
        return version_of(entrant, folder)
    except BotFault:
        return ""


def _listed_bots(
    entrants: list[Entrant], settings: Settings, store: Store, on_event: Listener
) -> tuple[dict[str, Entrant], list[LeftOut]]:
    """The organiser's own, in which a fault stops the run."""
    spare = len(entrants) - max(settings.rules(game).seats for game in settings.games)
    playing, left_out = {}, list[LeftOut]()
    for entrant in (entrant for entrant in entrants if not entrant.submission):
        if entrant.source and not entrant.command:
            on_event(Note(f"Preparing {entrant.name}"))
        ready = prepare(entrant, store.folder, settings.limits)
        if len(left_out) < spare and (fault := _for_other_games(ready, settings, store)):
            left_out.append(fault)
        else:
            playing[ready.name] = ready
    return playing, left_out


def _for_other_games(ready: Entrant, settings: Settings, store: Store) -> LeftOut | None:
    if any(map(ready.plays, (*settings.games, *(() if store.is_new else store.tournament.games)))):
        return None
    cause = f"plays none of the games, only {', '.join(sorted(ready.games or ()))}"
    return LeftOut(name=ready.name, kind="games", cause=cause)
