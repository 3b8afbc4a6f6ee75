"""Changing a tournament. One process at a time may, and nothing is ever deleted."""

import json
import sqlite3
import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Self

from arena.model.errors import WorkError
from arena.model.fixture import Fixture
from arena.model.results import Played, fingerprint
from arena.store import schema
from arena.store.reader import Store, json_list
from arena.store.rows import StoredMatch, Tournament
from referee.game import FORFEIT
from referee.replay import drawn_actions


class StoreWriter(Store):
    """Hold the folder's lock while using it. Each method commits before it returns."""

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Open for writing, creating or migrating the database as needed."""
        path = folder / schema.DATABASE
        try:
            database = sqlite3.connect(path, timeout=30)
            version = schema.format_of(database, path)
            # With a write-ahead log, spectators never hold up the runner.
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            schema.migrate(database, version)
        except sqlite3.Error as error:
            raise WorkError(f"can't write {path}: {error}") from None
        return cls(folder, database)

    @classmethod
    def rehearsal(cls, folder: Path, *, empty: bool) -> Self:
        """Like `open`, but on a copy that is thrown away."""
        path = folder / schema.DATABASE
        try:
            database = sqlite3.connect(path if path.exists() and not empty else "", timeout=30)
            return cls(folder, schema.migrated_copy(database, schema.format_of(database, path)))
        except sqlite3.Error as error:
            raise WorkError(f"can't read {path}: {error}") from None

    def close(self) -> None:
        # Back to a single file, which can be copied and read anywhere; unless someone is reading.
        with suppress(sqlite3.Error):
            self._db.rollback()
            self._db.execute("PRAGMA busy_timeout = 0")
            self._db.execute("PRAGMA journal_mode = DELETE")
        super().close()

    def forget_if_unplayed(self) -> None:
        """A run that ended before its first match binds the next one to nothing."""
        if self._db.execute("SELECT 1 FROM matches").fetchone() is None:
            with self._db:
                self._db.execute("DELETE FROM tournament")
                self._db.execute("DELETE FROM draws")
                self._db.execute("DELETE FROM entrants WHERE withdrawn IS NULL")

    def save_tournament(self, tournament: Tournament) -> None:
        with self._db:
            settings = json.dumps(asdict(tournament))
            self._db.execute("REPLACE INTO tournament VALUES (1, ?)", (settings,))

    def enter(
        self, versions: Sequence[tuple[str, str]], left_out: Collection[str] = ()
    ) -> dict[str, int]:
        """Record each (name, version), in seeding order, and set a changed bot's matches aside.

        Returns how many were set aside, for each bot that changed.
        """
        before = {entrant.name: entrant.version for entrant in self.entrants()}
        changed = {}
        with self._db:
            for seeding, (name, version) in enumerate(versions):
                if before.get(name, version) != version:
                    changed[name] = self._set_bot_aside(name, f"{name} was changed")
                self._db.execute(
                    "INSERT INTO entrants VALUES (?1, ?2, ?3, NULL, ?4)"
                    " ON CONFLICT DO UPDATE SET seeding = ?2, version = ?3, left_out = ?4",
                    (name, seeding, version, name in left_out),
                )
        return changed

    def withdraw(self, bot: str, reason: str) -> int:
        """Returns how many matches were set aside."""
        with self._db:
            self._db.execute("UPDATE entrants SET withdrawn = ? WHERE name = ?", (reason, bot))
            return self._set_bot_aside(bot, f"{bot} was withdrawn: {reason}")

    def _set_bot_aside(self, bot: str, reason: str) -> int:
        return self._db.execute(
            "UPDATE matches SET set_aside = ?"
            " WHERE set_aside IS NULL AND row IN (SELECT row FROM seats WHERE bot = ?)",
            (reason, bot),
        ).rowcount

    def set_aside(self, matches: Iterable[StoredMatch], reason: str) -> None:
        with self._db:
            self._db.executemany(
                "UPDATE matches SET set_aside = ? WHERE row = ? AND set_aside IS NULL",
                [(reason, match.row) for match in matches],
            )

    def remember_draw(self, game: str, stage: int, value: object) -> None:
        with self._db:
            query = "REPLACE INTO draws VALUES (?, ?, ?)"
            self._db.execute(query, (game, stage, json.dumps(value)))

    def reschedule(self, fixtures: Iterable[Fixture]) -> int:
        """Give a stage's stored matches their places in it, which new entrants shift.

        Returns how many of its fixtures are stored.
        """
        with self._db:
            return self._db.executemany(
                "UPDATE matches SET position = ? WHERE id = ? AND set_aside IS NULL",
                ((position, fixture.id) for position, fixture in enumerate(fixtures)),
            ).rowcount

    def add(self, matches: Iterable[Played]) -> None:
        """Store these matches in one commit. One that is already stored is passed over."""
        with self._db:
            for played in matches:
                self._add(played)

    def _add(self, played: Played) -> None:
        fixture, record = played.fixture, played.record
        seats = range(len(fixture.bots))
        forfeits = {forfeit.seat: forfeit.reason for forfeit in record.forfeits}
        reasons = tuple(forfeits.get(seat) for seat in seats)
        inserted = self._db.execute(
            "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)"
            " ON CONFLICT DO NOTHING",
            (
                *(fixture.id, fixture.game, fixture.stage, fixture.round, played.position),
                *(json_list(fixture.bots), json_list(record.ranks), json_list(reasons)),
                *(fingerprint(record), played.rated, int(time.time())),
            ),
        )
        if not inserted.rowcount:
            return
        row = inserted.lastrowid
        self._db.execute("INSERT INTO records VALUES (?, ?)", (row, record.to_json()))
        times: list[list[float]] = [[] for _ in seats]
        drawn = drawn_actions(record)
        for index, (seat, action) in enumerate(record.actions):
            charged = record.times_ms[index]
            # A seat that has already gone forfeits without being asked.
            if index not in drawn and (charged or action != FORFEIT):
                times[seat].append(charged)
        self._db.executemany(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)",
            [(fixture.bots[s], row, s, reasons[s], len(times[s]), sum(times[s])) for s in seats],
        )
        for seat, text in played.output.items():
            self._db.execute("INSERT INTO outputs VALUES (?, ?, ?)", (row, seat, text))
