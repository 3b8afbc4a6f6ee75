"""Format 2. It is released, so it is never edited."""

CHANGES = """
DROP TRIGGER IF EXISTS count_match;
DROP TRIGGER IF EXISTS count_time;
DROP TRIGGER IF EXISTS discount_match;

-- The latest run.
CREATE TABLE run (
    one INTEGER PRIMARY KEY CHECK (one = 1),
    state TEXT NOT NULL, played INTEGER NOT NULL, total INTEGER, at INTEGER NOT NULL
);

-- Each hand-in that the latest run went ahead without, as a JSON object.
CREATE TABLE left_out (number INTEGER PRIMARY KEY, value TEXT NOT NULL);

ALTER TABLE entrants ADD COLUMN sandboxed INTEGER NOT NULL DEFAULT 0;

-- The only table with the organiser's reasons.
CREATE TABLE rulings (
    number INTEGER PRIMARY KEY, at INTEGER, kind TEXT NOT NULL, subject TEXT NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX rulings_by_subject ON rulings (subject);

-- What bots printed, as compressed JSON. Each bot's oldest logs are dropped.
CREATE TABLE logs (bot TEXT, row INTEGER REFERENCES matches, log BLOB NOT NULL, UNIQUE (bot, row));
CREATE TABLE log_totals (
    bot TEXT PRIMARY KEY, bytes INTEGER NOT NULL, dropped_to INTEGER NOT NULL
) WITHOUT ROWID;

-- Format 1 kept no logs by match.
INSERT INTO log_totals SELECT bot, 0, max(row) FROM seats GROUP BY bot;

-- A JSON list, by seat.
ALTER TABLE matches ADD COLUMN versions TEXT NOT NULL DEFAULT '[]';
-- Whether it is set aside for its own sake, and so stays there whatever becomes of its bots.
ALTER TABLE matches ADD COLUMN stays_aside INTEGER NOT NULL DEFAULT 0;

-- Format 1 kept only the latest versions. They hold for what a bot played since it last changed.
CREATE TEMP TABLE changes (name TEXT PRIMARY KEY, version TEXT, last_before INTEGER);
INSERT INTO changes SELECT name, version, (
    SELECT coalesce(max(row), 0) FROM seats JOIN matches USING (row)
    WHERE bot = name AND set_aside = name || ' was changed'
) FROM entrants;
UPDATE matches SET versions = (
    SELECT json_group_array(coalesce(
        (SELECT version FROM changes WHERE name = value AND row > last_before), 'unknown'
    )) FROM json_each(bots)
);
DROP TABLE changes;

INSERT INTO rulings SELECT NULL, NULL, 'void', id || '-' || row, substr(set_aside, 7)
FROM matches WHERE set_aside GLOB 'void: *' ORDER BY row;
INSERT INTO rulings SELECT NULL, NULL, 'withdraw', name, withdrawn
FROM entrants WHERE withdrawn IS NOT NULL ORDER BY seeding;
UPDATE matches SET set_aside = coalesce((
    SELECT name || ' was withdrawn' FROM entrants
    WHERE set_aside = name || ' was withdrawn: ' || withdrawn
), set_aside) WHERE set_aside IS NOT NULL;
UPDATE matches SET set_aside = 'void', stays_aside = 1 WHERE set_aside GLOB 'void: *';
UPDATE matches SET stays_aside = 1
WHERE set_aside = 'a bot could not play, and the duel was run again';
UPDATE entrants SET withdrawn = name || ' was withdrawn' WHERE withdrawn IS NOT NULL;

CREATE TRIGGER count_match AFTER INSERT ON matches WHEN NEW.rated BEGIN
    {count}
END;

CREATE TRIGGER count_time AFTER INSERT ON seats BEGIN
    INSERT INTO time_used
    SELECT NEW.bot, game, NEW.decisions, NEW.total_ms FROM matches WHERE row = NEW.row AND rated
    ON CONFLICT (bot, game) DO UPDATE
    SET decisions = decisions + excluded.decisions, total_ms = total_ms + excluded.total_ms;
END;

CREATE TRIGGER recount_match AFTER UPDATE OF set_aside ON matches
WHEN NEW.rated AND (OLD.set_aside IS NULL) != (NEW.set_aside IS NULL) BEGIN
    {count}
    DELETE FROM tallies
    WHERE (game, bots, ranks, reasons, matches) = (NEW.game, NEW.bots, NEW.ranks, NEW.reasons, 0);
    UPDATE time_used SET (decisions, total_ms) = (
        SELECT time_used.decisions + {sign} * decisions, time_used.total_ms + {sign} * total_ms
        FROM seats WHERE bot = time_used.bot AND row = NEW.row
    ) WHERE game = NEW.game AND bot IN (SELECT value FROM json_each(NEW.bots));
END;
""".replace(
    "{count}",
    """INSERT INTO tallies
    VALUES (NEW.game, NEW.bots, NEW.ranks, NEW.reasons, {sign}, {sign} * (NOT EXISTS (
        SELECT 1 FROM matches
        WHERE fingerprint = NEW.fingerprint AND set_aside IS NULL AND rated AND row != NEW.row
    ))) ON CONFLICT (game, bots, ranks, reasons) DO UPDATE
    SET matches = matches + excluded.matches, different = different + excluded.different;""",
).replace("{sign}", "(CASE WHEN NEW.set_aside IS NULL THEN 1 ELSE -1 END)")
