"""What a ladder's fit reads, which is the active versions' matches, and the ratings it leaves."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from arena.ladder.rules import CHALLENGE_STAGE
from arena.ladder.store import Part
from arena.results.store import StoredMatch
from referee.record import Reason


class ActiveVersion(NamedTuple):
    name: str
    version: str
    first_active: int
    """All its matches come after this row."""
    last_active: int
    """The last row before it was last made active."""


class Rating(NamedTuple):
    mu: float
    sigma: float
    matches: int


class Point(NamedTuple):
    """An entrant's rating at one moment."""

    at: float
    version: str
    mu: float
    sigma: float


class RatingTable(Part):
    def active(self) -> list[ActiveVersion]:
        rows = self._db.execute(
            "SELECT name, version, first_active, last_active"
            " FROM entrants JOIN ladder_versions USING (name, version)"
            " WHERE withdrawn IS NULL AND NOT left_out ORDER BY name"
        )
        return list(map(ActiveVersion._make, rows))

    def matches(self, active: ActiveVersion) -> Iterator[StoredMatch]:
        """A version's matches, oldest first, but for challenges and those set aside."""
        name, version, after, _ = active
        every = self._store.matches(
            bot=name, version=version, after=after, set_aside=False, order="oldest"
        )
        return (match for match in every if match.stage != CHALLENGE_STAGE)

    def seat_totals(self) -> Iterator[tuple[str, str, int, str, Reason | None, int]]:
        """Like `Store.seat_totals`, but of the active versions alone."""
        for active in self.active():
            rated = (match for match in self.matches(active) if match.rated)
            alike = Counter((m.game, m.bots.index(active.name), m.ranks, m.reasons) for m in rated)
            for (game, seat, ranks, reasons), matches in alike.items():
                outcome = "losses" if ranks[seat] > 1 else "draws" if ranks.count(1) > 1 else "wins"
                yield active.name, game, seat, outcome, reasons[seat], matches

    def last_round(self) -> int:
        query = "SELECT coalesce(max(round), 0) FROM matches WHERE stage != ?"
        return int(self._db.execute(query, (CHALLENGE_STAGE,)).fetchone()[0])

    def rating(self, name: str, version: str, game: str) -> Rating | None:
        query = (
            "SELECT mu, sigma, matches FROM ladder_ratings WHERE (name, version, game) = (?,?,?)"
        )
        return next(map(Rating._make, self._db.execute(query, (name, version, game))), None)

    def history(self, name: str, most: int) -> list[Point]:
        """An entrant's latest points, the earliest first."""
        query = "SELECT at, version, mu, sigma FROM ladder_history WHERE name = ? ORDER BY at DESC"
        return list(map(Point._make, self._db.execute(f"{query} LIMIT ?", (name, most))))[::-1]

    def save(
        self, ratings: Iterable[tuple[str, str, str, Rating]], points: Iterable[tuple[str, Point]]
    ) -> None:
        """Each rating comes after its entrant, version and game; each point after its entrant."""
        with self._writing():
            self._db.executemany(
                "REPLACE INTO ladder_ratings VALUES (?, ?, ?, ?, ?, ?)",
                [(name, version, game, *rating) for name, version, game, rating in ratings],
            )
            self._db.executemany(
                "REPLACE INTO ladder_history VALUES (?, ?, ?, ?, ?)",
                [(name, *point) for name, point in points],
            )
