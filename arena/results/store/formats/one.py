"""Format 1. It is released, so it is never edited."""

TABLES = """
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
"""

# SQLite before 3.35 can't parse these. Format 2 replaces them, so a new database skips them.
TRIGGERS = """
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
