"""Reading a tournament, also while it is being played."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from arena.model.errors import InputError, WorkError
from arena.model.fixture import Fixture
from arena.model.results import Result, Tally
from arena.store import schema
from arena.store.rows import StoredEntrant, StoredMatch, Tournament
from referee.record import Reason, Record

_COUNTS = "set_aside IS NULL AND rated"
_SCHEDULE_ORDER = "stage, round, game, position, id"
_MATCH = "row, id, game, stage, round, bots, ranks, reasons, rated, set_aside"


class Store:
    """A results folder's database. Use it as a context manager."""

    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder = folder
        self.database = database

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Open for reading. An older format is migrated in a copy, and the file left as it is."""
        path = folder / schema.DATABASE
        if not path.is_file():
            raise no_tournament(folder)
        try:
            database = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=30)
            version = schema.format_of(database, path)
            if version < len(schema.MIGRATIONS):
                database = schema.migrated_copy(database, version)
            # Not mode=ro, which can't recover from a writer's crash.
            database.execute("PRAGMA query_only = ON")
        except sqlite3.Error as error:
            raise WorkError(f"can't read {path}: {error}") from None
        store = cls(folder, database)
        if store.is_new:
            store.close()
            raise no_tournament(folder)
        return store

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.close()
        if isinstance(error, sqlite3.Error):
            raise WorkError(
                f"{self.folder / schema.DATABASE}: {error}. What was stored before is kept: "
                "mend the cause and run the same command again"
            ) from error

    @property
    def is_new(self) -> bool:
        return self.database.execute("SELECT 1 FROM tournament").fetchone() is None

    @property
    def tournament(self) -> Tournament:
        (settings,) = self.database.execute("SELECT settings FROM tournament").fetchone()
        return Tournament(**json.loads(settings))

    def entrants(self) -> list[StoredEntrant]:
        """All who ever entered, in seeding order."""
        query = "SELECT name, version, withdrawn, left_out FROM entrants ORDER BY seeding, name"
        rows = self.database.execute(query)
        return [StoredEntrant(name, version, why, bool(out)) for name, version, why, out in rows]

    def tallies(self) -> list[Tally]:
        """The matches that count, grouped by result."""
        totals: dict[Result, tuple[int, int]] = {}
        for *columns, matches, distinct in self.database.execute("SELECT * FROM tallies"):
            result = _result(*columns)
            before = totals.get(result, (0, 0))
            totals[result] = before[0] + matches, before[1] + distinct
        return [Tally(result, *counts) for result, counts in totals.items()]

    def results(self) -> Iterator[Result]:
        """The matches that count, in schedule order."""
        query = f"SELECT game, bots, ranks, reasons FROM matches WHERE {_COUNTS}"
        for row in self.database.execute(f"{query} ORDER BY {_SCHEDULE_ORDER}"):
            yield _result(*row)

    def exported(self) -> Iterator[str]:
        """The records that count, as JSON, in schedule order."""
        query = f"SELECT record FROM matches JOIN records USING (row) WHERE {_COUNTS}"
        for (record,) in self.database.execute(f"{query} ORDER BY {_SCHEDULE_ORDER}"):
            yield record

    def matches(
        self, where: str = "1", parameters: Sequence[object] = (), order: str = _SCHEDULE_ORDER
    ) -> Iterator[StoredMatch]:
        """Stored matches, whether or not they count. `where` and `order` are SQL."""
        query = f"SELECT {_MATCH} FROM matches WHERE {where} ORDER BY {order}"
        for row in self.database.execute(query, parameters):
            number, match, game, stage, round_, *lists, rated, set_aside = row
            bots, ranks, reasons = map(_by_seat, lists)
            yield StoredMatch(
                number, match, game, stage, round_, bots, ranks, reasons, bool(rated), set_aside
            )

    def count(self, game: str) -> int:
        """How many of this game's fixtures are stored."""
        query = "SELECT count(*) FROM matches WHERE game = ? AND set_aside IS NULL"
        return int(self.database.execute(query, (game,)).fetchone()[0])

    def forfeits(self) -> Iterator[tuple[str, Reason, int, StoredMatch]]:
        """Each bot's forfeits for each reason: how many, and the first of them."""
        query = (
            "SELECT bot, reason, count(*), min(row) FROM seats JOIN matches USING (row)"
            " WHERE reason IS NOT NULL AND set_aside IS NULL GROUP BY bot, reason"
        )
        for bot, reason, matches, row in self.database.execute(query).fetchall():
            yield bot, reason, matches, next(self.matches("row = ?", [row]))

    def find(self, match: str) -> StoredMatch:
        """The match whose id is or begins with `match`: its latest playing, if it was replayed."""
        start = match.strip().lower()
        found: dict[str, StoredMatch] = {}
        if start.isascii() and start.isalnum():
            for standing in ("set_aside IS NOT NULL", "set_aside IS NULL"):
                where = f"id >= ? AND id < ? AND {standing}"
                for stored in self.matches(where, (start, start + "~"), "id, row LIMIT 100"):
                    found[stored.id] = stored
        if not found:
            raise InputError(f"{self.folder} has no match {match!r}; `arena show` lists them")
        if len(found) > 1:
            raise InputError(f"several matches' ids begin with {match!r}; give more of it")
        return found.popitem()[1]

    def record(self, match: StoredMatch) -> Record:
        query = "SELECT record FROM records WHERE row = ?"
        return Record.from_json(self.database.execute(query, (match.row,)).fetchone()[0])

    def output(self, match: StoredMatch) -> dict[int, str]:
        """By seat, the end of what a bot that failed had printed."""
        query = "SELECT seat, text FROM outputs WHERE row = ?"
        return dict(self.database.execute(query, (match.row,)))

    def ranks(self, fixture: Fixture) -> tuple[int, ...] | None:
        """How a fixture ended: None if it is still to play, all equal if it is unrated."""
        query = "SELECT ranks, rated FROM matches WHERE id = ? AND set_aside IS NULL"
        row = self.database.execute(query, (fixture.id,)).fetchone()
        if row is None:
            return None
        return _by_seat(row[0]) if row[1] else (1,) * len(fixture.bots)

    def drawn(self, game: str, stage: int) -> Any:
        """What the pairing remembered of this stage, or None."""
        query = "SELECT value FROM draws WHERE game = ? AND stage = ?"
        row = self.database.execute(query, (game, stage)).fetchone()
        return None if row is None else json.loads(row[0])


def no_tournament(folder: Path) -> InputError:
    return InputError(f"{folder} holds no tournament; `arena run --out {folder}` plays one")


@lru_cache(maxsize=4096)
def _by_seat(text: str) -> tuple[Any, ...]:
    return tuple(json.loads(text))


def _result(game: str, bots: str, ranks: str, reasons: str) -> Result:
    return Result(game, _by_seat(bots), _by_seat(ranks), tuple(map(bool, _by_seat(reasons))))
