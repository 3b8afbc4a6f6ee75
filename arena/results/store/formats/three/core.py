"""What format 3 changes for contests of every kind."""

import json
import sqlite3

from arena.results.store.formats.step import Step

_CHANGES = """
CREATE INDEX matches_unrated ON matches (row) WHERE NOT rated AND set_aside IS NULL;

-- Tells a new database from the one that it replaces. A reader migrates an old one many times.
CREATE TABLE identity (value TEXT NOT NULL);
INSERT INTO identity SELECT iif(EXISTS (SELECT 1 FROM tournament), 'old', hex(randomblob(8)));

-- Format 1 did not keep how far a run got, and its knockouts had no book.
INSERT OR IGNORE INTO run SELECT 1, 'interrupted', 0, NULL, 0 FROM tournament;
UPDATE draws SET value = json_insert(value, '$.book', json('[]'))
WHERE json_type(value, '$.seeding') IS NOT NULL;
"""


def _complete_terms(database: sqlite3.Connection) -> None:
    for (settings,) in database.execute("SELECT settings FROM tournament").fetchall():
        terms = json.loads(settings)
        # Format 1 kept no kind, and nothing of a duel's test.
        terms.setdefault("kind", "duel" if terms["name"].startswith("Duel at ") else "tournament")
        terms.setdefault("seed_was_drawn", terms["seed"].bit_length() > 64)
        if terms["kind"] == "duel" and not terms.get("duel"):
            terms["duel"] = [0, 20, 0.05, 0.05, terms["rounds"], True]
        terms["seats"] = {game: _seats(database, game) for game in terms["games"]}
        database.execute("UPDATE tournament SET settings = ?", [json.dumps(terms)])


def _seats(database: sqlite3.Connection, game: str) -> int:
    query = "SELECT json_array_length(bots) FROM matches WHERE game = ?"
    played = database.execute(query, [game]).fetchone()
    return int(played[0]) if played else 3 if game == "capture-the-flag-3p" else 2


STEPS: list[Step] = [_CHANGES, _complete_terms]
