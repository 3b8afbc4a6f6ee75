"""The database's format. A released format is never edited: a change is a new one at the end."""

import sqlite3
from pathlib import Path

from arena.model.kind import PRODUCTS
from arena.results.store.formats import one, three, two
from arena.results.store.formats.step import Step, take

DATABASE = "arena.db"
APPLICATION_ID = 0x50595241  # "PYRA"

OLDEST_SQLITE = (3, 34)

MIGRATIONS: list[list[Step]] = [[one.TABLES], [two.CHANGES], three.STEPS]
"""Entry n takes a database from format n to format n + 1. An empty one has format 0."""

# DROP TRIGGER needs a schema that parses.
_FORGET_TRIGGERS = """
PRAGMA writable_schema = ON;
DELETE FROM sqlite_master WHERE type = 'trigger';
PRAGMA writable_schema = OFF;
"""


def migrate(database: sqlite3.Connection, version: int, folder: Path) -> None:
    """Bring a database to today's format, whole or not at all."""
    if version == len(MIGRATIONS):
        return
    # For a step that reads the files beside the database, which may itself be a copy.
    database.create_function("results_folder", 0, lambda: bytes(folder))
    with database:
        database.execute("BEGIN IMMEDIATE")
        # Another process may have migrated it while this one waited.
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version == 1 and sqlite3.sqlite_version_info < (3, 35):
            take(_FORGET_TRIGGERS, database)
        for number, steps in enumerate(MIGRATIONS[version:], version + 1):
            files = [product / f"format-{number}.sql" for product in PRODUCTS]
            for step in steps + [file.read_text("utf-8") for file in files if file.exists()]:
                take(step, database)
            database.execute(f"PRAGMA user_version = {number}")
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
