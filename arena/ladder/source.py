"""A ladder as the loop sees it: challenges and rated meetings, without end."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count, permutations
from random import Random, choice

from arena.contests.loop import Source
from arena.ladder.disk import require_room
from arena.ladder.fit import LadderRatings
from arena.ladder.matchmaking import Matchmaker, Meeting
from arena.ladder.rater import Rater
from arena.ladder.rules import CHALLENGE_STAGE, FORFEITS_TO_BENCH
from arena.ladder.store.challenges import ChallengeTable
from arena.ladder.store.ratings import RatingTable
from arena.model.events import Listener, Progress, Warn
from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.model.settings import Entrant
from arena.model.text import counted
from arena.play.runner import Runner
from arena.play.worker.messages import Job
from arena.results.store import StoreWriter

_PAUSE_AFTER_FAILURE = 60


@dataclass
class _Round:
    """A meeting whose results are not yet in the ratings."""

    meeting: Meeting
    unfinished: int
    ended_at: float = float("inf")


class LadderSource(Source):
    def __init__(
        self,
        store: StoreWriter,
        prepared: Mapping[str, Entrant],
        rater: Rater,
        runner: Runner,
        raise_failures: Callable[[], None],
        on_event: Listener,
    ) -> None:
        """Other threads keep `prepared` and `rater` up to date."""
        games = store.tournament.games
        self._store, self._games, self._prepared, self._rater = store, games, prepared, rater
        self._raise_failures, self._on_event = raise_failures, on_event
        self._is_building = runner.is_building
        self._matchmaker = Matchmaker(store.tournament.seats, Random())
        self._book = [tuple(opening) for opening in store.tournament.book] or [()]
        self._numbers = count(RatingTable(store).last_round() + 1)
        self._rounds: dict[int, _Round] = {}
        self._challenges: set[Fixture] = set()
        self._benched: set[tuple[str, str]] = set()
        self._rested_on: object = None
        self._paused_until = 0.0
        self._played = store.total()

    def next_jobs(self, wanted: int, unfinished: int) -> Iterable[Job]:
        require_room(self._store.folder)
        if self._rater.latest is None:
            return []
        read_at, ratings = self._rater.latest
        self._rounds = {n: one for n, one in self._rounds.items() if one.ended_at > read_at}
        may_play = self._enter(ratings)
        if not wanted or time.monotonic() < self._paused_until:
            return []
        jobs = self._challenge(ratings, may_play)
        state = read_at, may_play, len(self._rounds)
        while self._rested_on != state:
            pending = [one.meeting for one in self._rounds.values()]
            meeting = self._matchmaker.next_meeting(ratings, may_play, pending)
            if meeting is None:
                self._rested_on = read_at, may_play, len(self._rounds)
                break
            jobs += self._jobs_of(meeting)
            if len(jobs) >= wanted:
                break
        return jobs

    def stored(self, matches: list[Played]) -> Progress:
        self._raise_failures()
        self._played += len(matches)
        for match in matches:
            self._end(match.fixture)
        is_busy = self._challenges or any(one.unfinished for one in self._rounds.values())
        state = "playing" if is_busy else "resting"
        size = f"{counted(len(self.entrants), 'bot')}, {counted(self._played, 'match')}"
        return Progress(f"{size}; {state}", self._played, None)

    def gave_up(self, job: Job, why: str) -> None:
        # The same meeting may be chosen again, so a fault of the host's must not make it spin.
        self._paused_until = time.monotonic() + _PAUSE_AFTER_FAILURE
        self._end(job.fixture)

    def _enter(self, ratings: LadderRatings) -> frozenset[str]:
        """Bring `entrants` up to date, and return who may be given a match."""
        benched = {(bot, game) for game, own in ratings.games.items() for bot in own.benched}
        for bot, game in sorted(benched - self._benched):
            why = f"it failed {FORFEITS_TO_BENCH} matches in a row"
            self._on_event(Warn(f"{bot} is benched for {game}: {why}"))
        self._benched = benched
        if self.entrants != (prepared := tuple(self._prepared.values())):
            self.entrants = prepared
        active = (e for e in self.entrants if ratings.versions.get(e.name) == e.version)
        return frozenset(entrant.name for entrant in active if not self._is_building(entrant))

    def _challenge(self, ratings: LadderRatings, may_play: frozenset[str]) -> list[Job]:
        """One at a time, so that challenges can't crowd out rated matches."""
        table = ChallengeTable(self._store)
        for fixture in [] if self._challenges else table.waiting():
            is_gone = fixture.game not in self._games or {*fixture.bots} - ratings.versions.keys()
            if is_gone or self._store.playings(fixture.id):
                table.close(fixture)
            elif may_play.issuperset(fixture.bots):
                self._challenges.add(fixture)
                return [Job(fixture, rated=False)]
        return []

    def _jobs_of(self, meeting: Meeting) -> list[Job]:
        number = next(self._numbers)
        orders = list(permutations(meeting.bots))
        self._rounds[number] = _Round(meeting, len(orders))
        start = choice(self._book)
        return [Job(Fixture(meeting.game, bots, number, start=start)) for bots in orders]

    def _end(self, fixture: Fixture) -> None:
        if fixture.stage == CHALLENGE_STAGE:
            self._challenges.discard(fixture)
            ChallengeTable(self._store).close(fixture)
        elif ended := self._rounds.get(fixture.round):
            ended.unfinished -= 1
            if not ended.unfinished:
                ended.ended_at = time.monotonic()
