"""A new season: the same entrants, keys and active versions, and no matches."""

import shutil
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from arena.bots.snapshot.data import saved_path
from arena.ladder.config import closing_time
from arena.ladder.rules import LADDER
from arena.ladder.store import claim, writer
from arena.ladder.store.keys import KeyTable
from arena.ladder.store.terms import Kept, TermsTable
from arena.ladder.store.uploads import UploadTable
from arena.model.errors import InputError
from arena.model.events import Listener, Note, Warn
from arena.model.text import counted, listed
from arena.model.tomlfile import TomlTable
from arena.results.store import ORGANISER, Store, StoreWriter
from arena.results.store.folder import locked


def begin_season(old: Path, new: Path, on_event: Listener) -> None:
    """`old` is only read. Does nothing if `new` has been begun from it before."""
    old, new = old.resolve(), new.resolve()
    if old == new:
        raise InputError(f"--from: {old} can't hold the new season too; name another with --out")
    if Store.kind_in(new).name == LADDER:
        with writer(new) as store:
            if TermsTable(store).follows() == str(old):
                return
    if Store.kind_in(old).name != LADDER:
        raise InputError(f"--from: {old} is not a ladder's folder")
    with Store.open(old, ORGANISER) as earlier, locked(new, LADDER), writer(new) as store:
        with store.transaction():
            claim(store)
            if store.entrants() or store.total():
                raise InputError(f"{new} holds another ladder; choose a new --out")
            _carry(earlier, store)
        if waiting := sorted({upload.name for upload in UploadTable(earlier).waiting()}):
            on_event(Warn(f"uploads that have no verdict yet stay in {old}: {listed(waiting)}"))
        entrants = counted(len(KeyTable(store).names()), "entrant")
        on_event(Note(f"A new season begins, with the {entrants} of {old} and their keys."))


def _carry(earlier: Store, store: StoreWriter) -> None:
    before, table, terms = UploadTable(earlier), UploadTable(store), TermsTable(earlier)
    KeyTable(store).take_over(KeyTable(earlier))
    versions = before.house_bots()
    table.enter_house_bots(versions)
    for name in KeyTable(store).names():
        if upload := before.latest_accepted(name):
            table.add(upload)
            table.accept(upload, upload.version, before.report(upload))
            versions[name] = upload.version
    for name, version in versions.items():
        for file in _files(earlier.folder, name, version):
            copy = store.folder / file.relative_to(earlier.folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(file, copy)
    reasons = {one.subject: one.reason for one in earlier.rulings() if one.kind == "withdraw"}
    carried = {entrant.name for entrant in store.entrants()}
    for entrant in earlier.entrants():
        if entrant.withdrawn and entrant.name in carried:
            store.withdraw(entrant.name, reasons.get(entrant.name, ""))
    kept = terms.kept()
    TermsTable(store).save(terms.url() or "", kept and _reopened(kept), str(earlier.folder))


def _files(folder: Path, name: str, version: str) -> Iterator[Path]:
    stem = saved_path(folder, name, version, "")
    yield from stem.parent.glob(f"{stem.name}.*")


def _reopened(kept: Kept) -> Kept:
    """A deadline that has passed was the old season's."""
    rules = kept.keys.get(LADDER, {})
    if (closes := closing_time(TomlTable(rules, ""))) and closes < datetime.now(UTC):
        del rules["closes"]
    return kept
