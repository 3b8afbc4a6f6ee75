"""Opening the store, and reading all but its matches: the terms, the entrants and the rulings."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any, Self

from arena.model.errors import WorkError
from arena.model.settings import LeftOut
from arena.results.store import schema
from arena.results.store.connection import damaged, explained, for_reading, is_damage, no_tournament
from arena.results.store.folder import is_locked
from arena.results.store.rows import (
    VOID,
    DuelTerms,
    Ruling,
    Run,
    StoredEntrant,
    StoredMatch,
    Tournament,
)


class StoredContest:
    """The part of `Store` that is about the contest as a whole."""

    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder = folder
        self._db = database

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Open for reading. An older format is migrated in a copy, and the file left as it is."""
        path = folder / schema.DATABASE
        if not path.is_file():
            raise no_tournament(folder)
        with explained(path, "read"):
            store = cls(folder, for_reading(path))
            is_new = store.is_new
        if is_new:
            store.close()
            raise no_tournament(folder)
        return store

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.close()
        if isinstance(error, sqlite3.Error):
            if is_damage(error):
                raise damaged(self.folder / schema.DATABASE, error) from error
            raise WorkError(
                f"{self.folder / schema.DATABASE}: {error}. What was stored before is kept: "
                "mend the cause and run the same command again"
            ) from error

    @property
    def is_new(self) -> bool:
        return self._db.execute("SELECT 1 FROM tournament").fetchone() is None

    @property
    def is_ladder(self) -> bool:
        """Also before its first run, once somebody is invited."""
        query = "SELECT 1 FROM ladder UNION ALL SELECT 1 FROM ladder_keys"
        return self._db.execute(query).fetchone() is not None

    @property
    def tournament(self) -> Tournament:
        (settings,) = self._db.execute("SELECT settings FROM tournament").fetchone()
        terms = json.loads(settings)
        if "kind" not in terms:  # as format 1 wrote them
            terms["kind"] = "duel" if terms["name"].startswith("Duel at ") else "tournament"
            terms["seed_was_drawn"] = terms["seed"].bit_length() > 64
        if terms.get("duel"):
            terms["duel"] = DuelTerms(*terms["duel"])
        return Tournament(**terms)

    def run(self) -> Run | None:
        """None if no run has begun since the folder had format 1."""
        row = self._db.execute("SELECT state, played, total, at FROM run").fetchone()
        if row is None:
            return None
        run = Run(*row)
        if run.state == "running" and not is_locked(self.folder):
            # Killed; or it ended just now, and has said how.
            run = Run(*self._db.execute("SELECT state, played, total, at FROM run").fetchone())
            return run._replace(state="interrupted") if run.state == "running" else run
        return run

    def entrants(self) -> list[StoredEntrant]:
        """All who ever entered, in seeding order."""
        query = "SELECT name, version, withdrawn, left_out, sandboxed FROM entrants"
        rows = self._db.execute(f"{query} ORDER BY seeding, name")
        return [StoredEntrant(name, v, why, *map(bool, flags)) for name, v, why, *flags in rows]

    def left_out(self) -> list[LeftOut]:
        """What the latest run went ahead without, and why."""
        rows = self._db.execute("SELECT value FROM left_out ORDER BY number")
        return [LeftOut(**json.loads(value)) for (value,) in rows]

    def rulings(self) -> list[Ruling]:
        """The organiser's decisions in order, with their reasons. Never for a page."""
        query = "SELECT at, kind, subject, reason FROM rulings ORDER BY number"
        return [Ruling(*row) for row in self._db.execute(query)]

    def private_reason(self, match: StoredMatch) -> str | None:
        """`match.set_aside`, with the organiser's reason if there is one. Never for a page."""
        kind, subject = "withdraw", (match.set_aside or "").removesuffix(" was withdrawn")
        if match.set_aside == VOID:
            kind, subject = "void", match.playing
        query = "SELECT reason FROM rulings WHERE kind = ? AND subject = ? ORDER BY number DESC"
        row = self._db.execute(query, (kind, subject)).fetchone() if subject else None
        return f"{match.set_aside}: {row[0]}" if row else match.set_aside

    def ruling_count(self) -> int:
        """Cheap enough for a run to ask after every commit."""
        return int(self._db.execute("SELECT max(number) FROM rulings").fetchone()[0] or 0)

    @property
    def is_frozen(self) -> bool:
        query = "SELECT kind FROM rulings WHERE kind GLOB '*freeze' ORDER BY number DESC"
        return bool(self._db.execute(query).fetchone() == ("freeze",))

    def bots_with_public_notes(self) -> set[str]:
        """A stranger's notes would show its rivals how it thinks. On a ladder, they play on."""
        tournament = self.tournament
        if tournament.kind == "ladder":
            return set()
        return {e.name for e in self.entrants() if tournament.publish_notes or not e.sandboxed}

    def back_up(self, path: Path) -> None:
        """Write the database as it is at one moment to a new file."""
        with explained(path, "write"), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def drawn(self, game: str, stage: int) -> Any:
        """What the pairing remembered of this stage, or None."""
        query = "SELECT value FROM draws WHERE game = ? AND stage = ?"
        row = self._db.execute(query, (game, stage)).fetchone()
        return None if row is None else json.loads(row[0])
