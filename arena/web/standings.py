"""A tournament's standings as the pages need them, kept until the store changes."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from arena.contests.live import read_live
from arena.contests.status import Status, status_of
from arena.model.errors import InputError, WorkError
from arena.results.leaderboard import leaderboard_of
from arena.results.leaderboard.bracket import knockout_rounds
from arena.results.store import PUBLIC, Store
from arena.results.store.connection import no_tournament
from arena.web import queries
from arena.web.duel import DuelSummary
from referee.registry import game_ids, has_rules

_QUICK_SECONDS = 0.05
_IDLE_FACTOR = 9
"""After a slow rating, how many times as long to leave the processor to the bots."""


class NoTournament(Exception):
    """The folder holds none, or not yet."""


class Standings:
    """All that is computed from one state of the store."""

    def __init__(self, store: Store) -> None:
        self.stamp = queries.stamp(store)
        tournament = store.tournament
        self.name, self.games = tournament.name, tournament.games
        self.pairing, self.time = tournament.pairing, tournament.time
        self.clock = tournament.clock
        self.duel = DuelSummary(store) if tournament.kind == "duel" else None
        self.entrants = {entrant.name: entrant for entrant in store.entrants()}
        self.leaderboard = leaderboard_of(store)
        self.status = status_of(store, self.leaderboard)
        self.knockout = knockout_rounds(store)
        self.seeds = store.published_seeds() if self.status.state == "finished" else []
        self.blocks = {block.game: block for block in self.leaderboard.blocks}
        self.front = self.leaderboard.blocks[-1]
        """The overall block, or the only game's."""
        self.records: defaultdict[tuple[str, str, int], Counter[str]] = defaultdict(Counter)
        """By bot, game and seat, its `wins`, `draws` and `losses`."""
        self.forfeits: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """By bot, how often it forfeited for each reason."""
        self.seats: dict[str, int] = {}
        """By game that has been played, how many seats it has."""
        totals = (store.kind.seat_totals or Store.seat_totals)(store)
        for bot, game, seat, outcome, reason, matches in totals:
            self.records[bot, game, seat][outcome] += matches
            self.seats[game] = max(seat + 1, self.seats.get(game, 0))
            if reason:
                self.forfeits[bot][reason] += matches
        self.made_at = time.monotonic()


class Results:
    """A results folder that someone else may be writing. Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        # Loaded now, or the first rating would be taken for a slow one.
        import_module("arena.results.leaderboard.standings")
        self.folder = folder
        self._standings: Standings | None = None
        self._rating = threading.Lock()
        self._cost = 0.0

    @contextmanager
    def store(self) -> Iterator[Store]:
        """Opened for each request, since an open reader would keep a run from starting."""
        try:
            with Store.open(self.folder) as store:
                yield store
        except InputError as error:
            if error.args != no_tournament(self.folder).args:
                raise
            self._standings = None
            raise NoTournament from None

    def games(self) -> list[str]:
        """The games that the pages offer: the contest's own, and then the others."""
        own: list[str] = []
        with suppress(NoTournament, InputError, WorkError), self.store() as store:
            own = list(filter(has_rules, store.tournament.games))
        return list(dict.fromkeys([*own, *game_ids()]))

    def standings(self, store: Store) -> Standings:
        """Up to date, except that during a run a slow rating is left to a thread of its own."""
        store = store.seen_by(PUBLIC)  # every visitor gets what is kept here
        known, stamp = self._standings, queries.stamp(store)
        if known and known.stamp == stamp:
            return known
        if known and self._may_lag(store, known, stamp):
            is_due = time.monotonic() - known.made_at > _IDLE_FACTOR * self._cost
            if is_due and self._rating.acquire(blocking=False):
                threading.Thread(target=self._rate_and_release, daemon=True).start()
            return known
        with self._rating:
            known = self._standings
            return known if known and known.stamp == stamp else self._rate(store)

    def status(self, store: Store) -> Status:
        """At rest it is kept with the standings, since finding what is owed reads every match."""
        is_changing = store.kind.is_endless or ((run := store.run()) and run.state == "running")
        return status_of(store) if is_changing else self.standings(store).status

    def _may_lag(self, store: Store, known: Standings, stamp: queries.Stamp) -> bool:
        is_slow = self._cost > _QUICK_SECONDS
        is_alike = known.stamp.field == stamp.field or store.kind.takes_uploads
        return is_slow and is_alike and read_live(self.folder) is not None

    def _rate(self, store: Store) -> Standings:
        start = time.thread_time()
        self._standings = standings = Standings(store)
        self._cost = time.thread_time() - start
        return standings

    def _rate_and_release(self) -> None:
        try:
            # The next request meets the same fault, and reports it.
            with suppress(NoTournament, InputError, WorkError), self.store() as store:
                self._rate(store)
        finally:
            self._rating.release()
