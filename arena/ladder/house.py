"""The house bots. The folder keeps a copy of each, so that a backup can do without their files."""

from dataclasses import replace
from pathlib import Path

from arena.bots.errors import BotFault
from arena.bots.prepare import prepare
from arena.bots.saved import how_saved, save, saved_entrant, saved_files
from arena.bots.snapshot.data import saved_path
from arena.config import hand_in_entrant
from arena.config.names import name_key
from arena.ladder.config import LadderSettings
from arena.ladder.store.keys import KeyTable
from arena.ladder.store.uploads import UploadTable
from arena.model.errors import InputError
from arena.model.events import Listener, Warn
from arena.model.settings import Entrant
from arena.pack import zip_entrant
from arena.results.store import Store

_COPY = ".house.zip"


def prepare_house(
    settings: LadderSettings, store: Store, on_event: Listener
) -> tuple[dict[str, str], list[Entrant]]:
    """Each one's version by name, and those that are ready to play."""
    folder, ready = store.folder, []
    if settings.keeps_house or store.is_frozen:
        versions = UploadTable(store).house_bots()
        for name, version in versions.items():
            try:
                ready.append(_as_stored(folder, name, version, settings))
            except BotFault as fault:
                on_event(Warn(f"the house bot {name} keeps its rating, but can't play: {fault}"))
        return versions, ready
    invited = {name_key(name) for name in KeyTable(store).names()}
    for listed in settings.entrants:
        if name_key(listed.name) in invited:
            raise InputError(f"the house bot {listed.name} has an entrant's name; rename it")
        ready.append(entrant := prepare(listed, folder, settings.limits))
        save(entrant, folder)
        copy = saved_path(folder, entrant.name, entrant.version, _COPY)
        if not (
            entrant.builtin or copy.exists() or saved_files(folder, entrant.name, entrant.version)
        ):
            try:
                zip_entrant(listed, copy)
            except InputError as error:
                on_event(Warn(f"a backup will lack the house bot {entrant.name}: {error}"))
    return {entrant.name: entrant.version for entrant in ready}, ready


def _as_stored(folder: Path, name: str, version: str, settings: LadderSettings) -> Entrant:
    """From where it lay, if it is still there unchanged, and otherwise from the copy."""
    copy = saved_path(folder, name, version, _COPY)
    try:
        stored = saved_entrant(folder, name, version)
        stored = stored if settings.sandbox else replace(stored, sandbox=False)
        return prepare(stored, folder, settings.limits)
    except BotFault:
        if not copy.exists():
            raise
    packed = hand_in_entrant(name, copy, sandboxed=settings.sandbox)
    packed = replace(packed, time=how_saved(folder, name, version).get("time"))
    # Packing adds a bot.toml, which would make another version of the same code.
    return replace(prepare(packed, folder, settings.limits), version=version)
