"""The database's format. A released step is never edited: a change is a new step at the end."""

import sqlite3
from pathlib import Path

from arena.model.errors import InputError

DATABASE = "arena.db"
APPLICATION_ID = 0x50595241  # "PYRA"

_FORMAT_1 = """
CREATE TABLE tournament (one INTEGER PRIMARY KEY CHECK (one = 1), settings TEXT NOT NULL);

CREATE TABLE entrants (
    name TEXT PRIMARY KEY,
    seeding INTEGER NOT NULL,
    version TEXT NOT NULL,
    withdrawn TEXT,
    left_out INTEGER NOT NULL
);

-- Pairings that must stand once they are drawn.
CREATE TABLE draws (game TEXT, stage INTEGER, value TEXT NOT NULL, PRIMARY KEY (game, stage));

-- bots, ranks and reasons are JSON lists, by seat.
CREATE TABLE matches (
    row INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    game TEXT NOT NULL,
    stage INTEGER NOT NULL,
    round INTEGER NOT NULL,
    position INTEGER NOT NULL,
    bots TEXT NOT NULL,
    ranks TEXT NOT NULL,
    reasons TEXT NOT NULL,
    fingerprint BLOB,
    rated INTEGER NOT NULL,
    stored_at INTEGER NOT NULL,
    set_aside TEXT
);
CREATE UNIQUE INDEX each_fixture_once ON matches (id) WHERE set_aside IS NULL;
CREATE INDEX matches_set_aside ON matches (id) WHERE set_aside IS NOT NULL;
CREATE INDEX matches_by_game ON matches (game);
CREATE INDEX matches_by_fingerprint ON matches (fingerprint) WHERE set_aside IS NULL;
CREATE INDEX matches_by_seating ON matches (bots, game);
CREATE INDEX matches_forfeited ON matches (row) WHERE instr(reasons, '"');

CREATE TABLE records (row INTEGER PRIMARY KEY REFERENCES matches, record TEXT NOT NULL);

CREATE TABLE seats (
    bot TEXT,
    row INTEGER REFERENCES matches,
    seat INTEGER NOT NULL,
    reason TEXT,
    decisions INTEGER NOT NULL,
    total_ms REAL NOT NULL,
    PRIMARY KEY (bot, row)
) WITHOUT ROWID;
CREATE INDEX forfeits ON seats (bot, row) WHERE reason IS NOT NULL;

CREATE TABLE outputs (
    row INTEGER REFERENCES matches, seat INTEGER, text TEXT NOT NULL, PRIMARY KEY (row, seat)
);

-- Running totals of the matches that count, so that standings never read every match.
CREATE TABLE tallies (
    game TEXT, bots TEXT, ranks TEXT, reasons TEXT,
    matches INTEGER NOT NULL, different INTEGER NOT NULL,
    PRIMARY KEY (game, bots, ranks, reasons)
) WITHOUT ROWID;

CREATE TABLE time_used (
    bot TEXT, game TEXT, decisions INTEGER NOT NULL, total_ms REAL NOT NULL,
    PRIMARY KEY (bot, game)
) WITHOUT ROWID;

CREATE TRIGGER count_match AFTER INSERT ON matches WHEN NEW.rated BEGIN
    INSERT INTO tallies VALUES (NEW.game, NEW.bots, NEW.ranks, NEW.reasons, 1, NOT EXISTS (
        SELECT 1 FROM matches
        WHERE fingerprint = NEW.fingerprint AND set_aside IS NULL AND row != NEW.row
    )) ON CONFLICT DO UPDATE SET matches = matches + 1, different = different + excluded.different;
END;

CREATE TRIGGER count_time AFTER INSERT ON seats BEGIN
    INSERT INTO time_used
    VALUES (NEW.bot, (SELECT game FROM matches WHERE row = NEW.row), NEW.decisions, NEW.total_ms)
    ON CONFLICT DO UPDATE
    SET decisions = decisions + excluded.decisions, total_ms = total_ms + excluded.total_ms;
END;

CREATE TRIGGER discount_match AFTER UPDATE OF set_aside ON matches
WHEN OLD.rated AND OLD.set_aside IS NULL BEGIN
    UPDATE tallies SET matches = matches - 1, different = different - (NOT EXISTS (
        SELECT 1 FROM matches WHERE fingerprint = OLD.fingerprint AND set_aside IS NULL
    )) WHERE (game, bots, ranks, reasons) = (OLD.game, OLD.bots, OLD.ranks, OLD.reasons);
    DELETE FROM tallies
    WHERE (game, bots, ranks, reasons, matches) = (OLD.game, OLD.bots, OLD.ranks, OLD.reasons, 0);
    UPDATE time_used SET (decisions, total_ms) = (
        SELECT time_used.decisions - decisions, time_used.total_ms - total_ms
        FROM seats WHERE bot = time_used.bot AND row = OLD.row
    ) WHERE game = OLD.game AND bot IN (SELECT value FROM json_each(OLD.bots));
END;
"""

MIGRATIONS = [_FORMAT_1]
"""Step n takes a database from format n to format n + 1. An empty one has format 0."""


def format_of(database: sqlite3.Connection, path: Path) -> int:
    """The database's format, if it is ours and this version can read it."""
    try:
        application, version, tables = database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path} is damaged, or is not an arena database: {error}") from None
    if tables and application != APPLICATION_ID:
        raise InputError(f"{path} is not an arena database")
    if version > len(MIGRATIONS):
        raise InputError(
            f"{path} has format {version}, and this version of the arena reads up to "
            f"{len(MIGRATIONS)}; upgrade the arena"
        )
    return int(version)


def migrated_copy(database: sqlite3.Connection, version: int) -> sqlite3.Connection:
    """Close `database`, and return a temporary copy of it in today's format."""
    copy = sqlite3.connect("")
    database.backup(copy)
    database.close()
    migrate(copy, version)
    return copy


def migrate(database: sqlite3.Connection, version: int) -> None:
    """Bring a database to today's format. Each step happens whole or not at all."""
    for reached, step in enumerate(MIGRATIONS[version:], start=version + 1):
        database.executescript(
            f"BEGIN; {step}; PRAGMA application_id = {APPLICATION_ID};"
            f" PRAGMA user_version = {reached}; COMMIT;"
        )
