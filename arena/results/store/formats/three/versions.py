"""What format 3 changes for which code played."""

from arena.results.store.formats.step import Step

_GAME_VERSIONS = """
-- For a game in one file: its matches after this row were played by this file with these options.
CREATE TABLE game_versions (
    game TEXT NOT NULL, after_row INTEGER NOT NULL, file TEXT NOT NULL, options TEXT NOT NULL
);
"""

STEPS: list[Step] = [_GAME_VERSIONS]
