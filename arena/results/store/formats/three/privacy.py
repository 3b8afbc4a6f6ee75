"""What format 3 changes for what the public may see."""

import json
import os
import sqlite3
from pathlib import Path

from arena.model.text import file_name
from arena.results.store.formats.step import Step

_CHANGES = """
-- Seeds that the pages may have shown. Both columns are NULL for the one that still serves.
CREATE TABLE published_seeds (seed TEXT, last_row INTEGER);
INSERT INTO published_seeds SELECT NULL, NULL FROM tournament
WHERE EXISTS (SELECT 1 FROM rulings WHERE kind = 'freeze') OR (
    EXISTS (SELECT 1 FROM run WHERE state = 'finished')
    AND NOT EXISTS (SELECT 1 FROM entrants WHERE sandboxed)
);

-- Whether the bot is known to be the organiser's own. Any other is private.
ALTER TABLE entrants RENAME COLUMN sandboxed TO is_own;
UPDATE entrants SET is_own = 0;

-- It was true unless the organiser said otherwise, so nobody is known to have asked for it.
UPDATE tournament SET settings = json_set(settings, '$.publish_errors', json('false'));
"""


def _find_own_bots(database: sqlite3.Connection) -> None:
    """Format 2 saved each version's source beside the database. Format 1 waits for a run."""
    query = "SELECT results_folder(), name, version FROM entrants"
    for folder, name, version in database.execute(query).fetchall():
        path = Path(
            os.fsdecode(folder), "entrants", file_name(name), f"{file_name(version or 'none')}.json"
        )
        try:
            saved = json.loads(path.read_bytes())
        except (OSError, ValueError):
            continue
        if not any(saved.get(sign) for sign in ("submission", "remote", "zipped")):
            database.execute("UPDATE entrants SET is_own = 1 WHERE name = ?", (name,))


STEPS: list[Step] = [_CHANGES, _find_own_bots]
