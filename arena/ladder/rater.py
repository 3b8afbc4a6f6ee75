"""Keeps a ladder's ratings, its entrants' histories and `leaderboard.csv` up to date."""

import threading
import time
from pathlib import Path

from arena.ladder.fit import LadderRatings, rate_ladder
from arena.ladder.standings import ladder_leaderboard
from arena.ladder.store import writer
from arena.ladder.store.ratings import Point, Rating, RatingTable
from arena.results.leaderboard import Leaderboard, write_csv
from arena.results.store import StoreWriter
from arena.results.store.folder import LEADERBOARD

_POLL_SECONDS = 0.1
_REST = 3
"""How many times as long as a fit took to leave the processor to pages and checks."""
_POINT_SECONDS = 3600
_POINT_GROWTH = 1.25


class Rater:
    def __init__(self) -> None:
        self.latest: tuple[float, LadderRatings] | None = None
        """The ratings, after the `time.monotonic()` at which their matches were read."""
        # By entrant, its last point, and how many matches that version had by then.
        self._plotted: dict[str, tuple[Point, int]] = {}

    def run(self, folder: Path, stopping: threading.Event) -> None:
        """Refit whenever the store changes, and a last time on `stopping`."""
        with writer(folder) as store:
            table, due = RatingTable(store), 0.0
            field = results = None
            while not stopping.is_set():
                now = (table.active(), store.ruling_count()), store.revision()
                # A new version must play at once, so it never waits for the rest.
                if now[0] != field or (now[1] != results and time.monotonic() >= due):
                    (field, results), began = now, time.thread_time()
                    self.refit(store)
                    due = time.monotonic() + _REST * (time.thread_time() - began)
                stopping.wait(_POLL_SECONDS)
            self.refit(store)

    def refit(self, store: StoreWriter) -> None:
        read_at = time.monotonic()
        ratings = rate_ladder(store)
        self.latest = read_at, ratings
        leaderboard = ladder_leaderboard(ratings)
        rows = [row for block in leaderboard.blocks for row in block.rows if row.matches]
        RatingTable(store).save(
            [
                (r.bot, ratings.versions[r.bot], r.game, Rating(r.mu, r.sigma, r.matches))
                for r in rows
            ],
            self._new_points(leaderboard, ratings),
        )
        write_csv(leaderboard, store.folder / LEADERBOARD)

    def _new_points(
        self, leaderboard: Leaderboard, ratings: LadderRatings
    ) -> list[tuple[str, Point]]:
        """Many while a version is new and its rating moves, and one an hour at most later on."""
        points = []
        for row in leaderboard.blocks[-1].rows:
            point = Point(time.time(), ratings.versions[row.bot], row.mu, row.sigma)
            last, matches = self._plotted.get(row.bot, (None, 0))
            if last and last.version == point.version:
                is_late = point.at - last.at > _POINT_SECONDS and row.matches != matches
                if not (is_late or row.matches >= _POINT_GROWTH * matches):
                    continue
            if row.matches:
                self._plotted[row.bot] = point, row.matches
                points.append((row.bot, point))
        return points
