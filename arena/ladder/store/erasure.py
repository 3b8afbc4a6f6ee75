"""A ladder's part of `arena erase`."""

from arena.bots.source.entries import remove_folder
from arena.ladder.rules import UPLOADS
from arena.ladder.store.uploads import UploadTable
from arena.results.store import StoreWriter
from arena.results.store.erasure import rename_in_json


def erase(store: StoreWriter, name: str, alias: str) -> None:
    """Its versions keep their last ratings under the alias, since its rivals' rest on them."""
    database = store._db
    for upload in UploadTable(store).of(name):
        remove_folder(store.folder / UPLOADS / upload.id)
    for table in ("keys", "sign_ins", "uploads", "history"):
        database.execute(f"DELETE FROM ladder_{table} WHERE name = ?", (name,))
    for table in ("versions", "ratings", "challenges"):
        database.execute(f"UPDATE ladder_{table} SET name = ? WHERE name = ?", (alias, name))
    rename_in_json(database, "ladder_challenges", "bots", name, alias)
