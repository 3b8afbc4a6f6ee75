"""What format 3 changes for the analysis of matches."""

from arena.results.store.formats.step import Step

_CHANGES = """
-- `moves` is a hash of a match's game and actions. No row names a bot or a match, so a row can be
-- found only by somebody who may read the record, and an erasure has nothing to remove here.
CREATE TABLE analyses (
    moves BLOB, level INTEGER, revision INTEGER NOT NULL, decisions TEXT NOT NULL,
    PRIMARY KEY (moves, level)
);
"""

STEPS: list[Step] = [_CHANGES]
