"""The unrated matches that entrants ask for."""

import json
from collections.abc import Sequence

from arena.ladder.rules import CHALLENGE_STAGE
from arena.ladder.store import Part
from arena.model.fixture import Fixture


class ChallengeTable(Part):
    def add(self, name: str, game: str, bots: Sequence[str], now: float) -> Fixture:
        with self._writing():
            query = "INSERT INTO ladder_challenges VALUES (NULL, ?, ?, ?, ?, 1)"
            added = self._db.execute(query, (name, game, json.dumps(bots), now))
        return Fixture(game, tuple(bots), added.lastrowid or 0, CHALLENGE_STAGE)

    def asked_since(self, name: str, since: float) -> list[float]:
        """When an entrant asked for each of its challenges, the earliest first."""
        query = "SELECT asked_at FROM ladder_challenges WHERE name = ? AND asked_at > ? ORDER BY 1"
        return [at for (at,) in self._db.execute(query, (name, since))]

    def waiting(self) -> list[Fixture]:
        return self._select("waiting ORDER BY number")

    def of(self, name: str, most: int) -> list[Fixture]:
        """The latest that an entrant asked for, the latest first."""
        return self._select("name = ? ORDER BY asked_at DESC LIMIT ?", name, most)

    def close(self, fixture: Fixture) -> None:
        """It has been played, or never will be."""
        with self._writing():
            query = "UPDATE ladder_challenges SET waiting = 0 WHERE number = ?"
            self._db.execute(query, (fixture.round,))

    def _select(self, where: str, *values: object) -> list[Fixture]:
        query = f"SELECT game, bots, number FROM ladder_challenges WHERE {where}"
        return [
            Fixture(game, tuple(json.loads(bots)), number, CHALLENGE_STAGE)
            for game, bots, number in self._db.execute(query, values)
        ]
