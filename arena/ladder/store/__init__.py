"""A ladder's part of the store. Each class reads through a `Store`, or writes through a writer."""

import json
from contextlib import AbstractContextManager
from pathlib import Path

from arena.ladder.rules import LADDER
from arena.model.errors import InputError
from arena.results.store import Store, StoreWriter


class Part:
    """Some of the ladder's tables."""

    def __init__(self, store: Store) -> None:
        self._store, self._db = store, store._db

    def _writing(self) -> AbstractContextManager[None]:
        assert isinstance(self._store, StoreWriter)
        return self._store.transaction()


def writer(folder: Path) -> StoreWriter:
    return StoreWriter.open(folder, command=LADDER)


def claim(store: StoreWriter, *, to_start: bool = False) -> None:
    """Make a new folder a ladder's. A start is not bound by the terms of one that never played."""
    with store.transaction():
        if store.kind.name != LADDER and not store.is_new:
            holds = f"{store.folder} holds a {store.kind.name}"
            raise InputError(f"{holds}, not a ladder; use another folder")
        if store.is_new or (to_start and not store.total() and not store.is_frozen):
            only_kind = json.dumps({"kind": LADDER})
            store._db.execute("REPLACE INTO tournament VALUES (1, ?)", (only_kind,))
