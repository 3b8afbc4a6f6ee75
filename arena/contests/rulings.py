"""An organiser's rulings. They set records aside with a reason, and delete nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.contests.folder import publish
from arena.model.errors import InputError
from arena.model.text import printable
from arena.store import Store, StoredMatch, StoreWriter
from arena.store.folder import locked
from referee.options import suggest


def void(folder: Path, match: str, reason: str) -> StoredMatch:
    with _amending(folder, reason) as store:
        stored = store.find(match)
        if stored.set_aside is not None:
            raise InputError(f"match {stored.id} is already set aside: {stored.set_aside}")
        store.set_aside([stored], f"void: {printable(reason)}")
        return stored


def withdraw(folder: Path, bot: str, reason: str) -> int:
    """Returns how many matches were set aside."""
    with _amending(folder, reason) as store:
        withdrawn = {entrant.name: entrant.withdrawn for entrant in store.entrants()}
        if bot not in withdrawn:
            raise InputError(f"{folder} has no entrant {bot!r}; {suggest(bot, withdrawn)}")
        if withdrawn[bot] is not None:
            raise InputError(f"{bot} is already withdrawn: {withdrawn[bot]}")
        return store.withdraw(bot, printable(reason))


@contextmanager
def _amending(folder: Path, reason: str) -> Iterator[StoreWriter]:
    if not reason.strip():
        raise InputError("--reason: is empty; say why, for whoever asks later")
    Store.open(folder).close()  # or a mistyped folder would be created
    with locked(folder), StoreWriter.open(folder) as store:
        yield store
        publish(store)
