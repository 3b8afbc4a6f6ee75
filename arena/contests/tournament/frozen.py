"""The field of a frozen folder: the stored entrants in their stored versions, and no other."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from arena.bots.prepare import BotFault, prepare, require_sandbox
from arena.bots.saved import saved_entrant, saved_files
from arena.config.load import Carried
from arena.contests.tournament.field import Field, version_if_readable
from arena.model.errors import InputError
from arena.model.events import Listener, Note, Warn
from arena.model.settings import Entrant, Settings
from arena.model.text import listed
from arena.results.store import ORGANISER, Store, StoredEntrant


def frozen_field(settings: Settings, store: Store, on_event: Listener) -> Field:
    folder, stored = store.folder, _with_files(store)
    asked = {entrant.name: entrant for entrant in settings.entrants}
    # Hand-ins are the intake's to name.
    now = {name: version_if_readable(e, folder) for name, e in asked.items() if not e.submission}
    on_event(Note(f"{folder} is frozen: its entrants and their versions stay as they are."))
    kept = {one.name: one.version for one in stored if not one.withdrawn}
    known = {one.name for one in stored} | {one.name for one in store.left_out()}
    for what, names in (
        ("changes to", [name for name in now if kept.get(name, now[name]) != now[name]]),
        ("the newly entered", [name for name in now if name not in known]),
    ):
        if names:
            on_event(Warn(f"until `arena freeze --undo`, runs ignore {what} {listed(names)}"))

    playing = []
    for one in (one for one in stored if one.is_playing):
        has_copy = saved_files(folder, one.name, one.version)
        is_as_asked = now.get(one.name) == one.version and not has_copy
        entrant = asked[one.name] if is_as_asked else _kept(folder, one)
        if one.name in asked and asked[one.name].sandbox is not None:
            entrant = replace(entrant, sandbox=asked[one.name].sandbox)
        elif not settings.sandbox:
            entrant = replace(entrant, sandbox=False)
        playing.append(entrant)
    if any(entrant.sandboxed for entrant in playing):
        require_sandbox()
    ready = tuple(prepare(entrant, folder, settings.limits) for entrant in playing)
    return Field(ready, {}, [one.name for one in stored], tuple(store.left_out()))


def frozen_entrants(folder: Path) -> Carried | None:
    """What a run can go on with, even if the inbox has gone. None unless the folder is frozen."""
    with suppress(InputError), Store.open(folder, ORGANISER) as store:
        if store.is_frozen:
            return Carried(
                tuple(_kept(folder, one) for one in _with_files(store) if one.is_playing)
            )
    return None


def _with_files(store: Store) -> list[StoredEntrant]:
    erased = store.erased()
    return [one for one in store.entrants() if one.name not in erased]


def _kept(folder: Path, entrant: StoredEntrant) -> Entrant:
    try:
        return saved_entrant(folder, entrant.name, entrant.version)
    except BotFault as fault:
        raise InputError(
            f"{folder} is frozen, and {fault}. Put that version back, or run "
            "`arena freeze --undo`. The results are as they were"
        ) from None
