"""The unrated matches that entrants ask for."""

import json
from collections.abc import Sequence

from arena.ladder.rules import CHALLENGE_STAGE
from arena.model.fixture import Fixture
from arena.results.store.reader import Store


class ChallengeTable:
    def __init__(self, store: Store) -> None:
        self._db = store._db

    def add(self, name: str, game: str, bots: Sequence[str], now: float) -> Fixture:
        with self._db:
            query = "INSERT INTO ladder_challenges VALUES (NULL, ?, ?, ?, ?, 1)"
            added = self._db.execute(query, (name, game, json.dumps(bots), now))
        return Fixture(game, tuple(bots), added.lastrowid or 0, CHALLENGE_STAGE)

    def asked_since(self, name: str, since: float) -> list[float]:
        """When an entrant asked for each of its challenges, the earliest first."""
        query = "SELECT asked_at FROM ladder_challenges WHERE name = ? AND asked_at > ? ORDER BY 1"
        return [at for (at,) in self._db.execute(query, (name, since))]

    def waiting(self, name: str | None = None) -> list[Fixture]:
        """Those that this entrant asked for, or everybody's."""
        query = "SELECT game, bots, number, name FROM ladder_challenges WHERE waiting ORDER BY 3"
        return [
            Fixture(game, tuple(json.loads(bots)), number, CHALLENGE_STAGE)
            for game, bots, number, asker in self._db.execute(query)
            if name in (None, asker)
        ]

    def close(self, fixture: Fixture) -> None:
        """It has been played, or never will be."""
        with self._db:
            query = "UPDATE ladder_challenges SET waiting = 0 WHERE number = ?"
            self._db.execute(query, (fixture.round,))
