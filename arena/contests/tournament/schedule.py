"""What is left to play, worked out from the pairing and the store alone."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from heapq import merge
from itertools import islice

from arena.contests.loop import Source
from arena.contests.plans import plans_of
from arena.contests.tournament.field import Field
from arena.contests.tournament.settled import Settledness
from arena.model.errors import InputError
from arena.model.events import Progress
from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.model.settings import Entrant
from arena.model.text import duration_in_words
from arena.pairing import PAIRINGS, Plan, Survey
from arena.play.backlog import WINDOW
from arena.play.worker.messages import Job
from arena.results.store import StoreWriter, Tournament


class Schedule(Source):
    def __init__(self, field: Field, terms: Tournament, store: StoreWriter) -> None:
        """Raises `InputError` if the pairing can't serve this field."""
        self.entrants = field.ready
        self.played = 0
        self.unplayed: list[Job] = []
        self._store = store
        self._pairing = PAIRINGS[terms.pairing]
        self.readmit: Callable[[str], Entrant | None] = lambda name: None
        """Prepares a bot that was withdrawn when the run began, and has been restored since."""
        self._field, self._terms = field, terms
        self._settledness = Settledness(store)
        self._began = time.monotonic()
        self._held: set[str] = set()
        self._count: tuple[int, int] | None = None
        """The matches that count, and how many there will be at most."""
        self._withdrawn = {entrant.name for entrant in store.entrants() if entrant.withdrawn}
        self._erased = store.erased()
        self._plan()

    def _plan(self) -> None:
        field, store = self._field, self._store
        self._stages = self._missing_stages()
        self._stage: Iterator[Job] = iter(())
        playing = {entrant.name for entrant in self.entrants} - self._withdrawn
        earlier = {entrant.name: entrant.withdrawn for entrant in store.entrants()}
        bots = list(dict.fromkeys([*field.seeding, *earlier]))
        if self._pairing.is_bracket:
            playing |= self._erased - self._withdrawn  # or those that it beat would move up
            # A bracket is drawn without it, and refuses to lose one that was not withdrawn.
            known = {name for name, why in earlier.items() if why or name in field.seeding}
            bots = [name for name in bots if name in playing or name in known]
        self.seeding = bots
        self.plans = plans_of(self._terms, bots, playing)
        for plan in self.plans:
            self._pairing.check(plan)
            self._pairing.stages(plan, store)  # a knockout refuses a changed field here

    @cached_property
    def at_start(self) -> Survey:
        return self._renumber()

    def next_jobs(self, wanted: int, unfinished: int) -> list[Job]:
        while not (jobs := list(islice(self._stage, WINDOW))) and not (unfinished or self.is_over):
            stage = next(self._stages, None)
            self._stage, self.is_over = stage or iter(()), stage is None
        return jobs

    def start_over(self, held: set[str]) -> bool:
        before = self._withdrawn
        self._withdrawn = {entrant.name for entrant in self._store.entrants() if entrant.withdrawn}
        for name in sorted(before - self._withdrawn - {entrant.name for entrant in self.entrants}):
            if entrant := self.readmit(name):
                self.entrants += (entrant,)
        self._held, self.is_over = held, False
        self._plan()
        stored, _, most = self._renumber()
        self._count = stored, stored + most
        return True

    def gave_up(self, job: Job, why: str) -> None:
        self.unplayed.append(job)

    def stored(self, matches: list[Played]) -> Progress:
        self.played += len(matches)
        self._count = self._count or (self.at_start[0], self.at_start[0] + self.at_start[2])
        gone = self._withdrawn
        done = self._count[0] + sum(gone.isdisjoint(match.fixture.bots) for match in matches)
        total = max(done, self._count[1])
        self._count = done, total
        total -= self.matches_saved
        text = f"{done:,} of {'at most ' * self._pairing.takes_budget}{total:,} matches"
        if self.played:
            left = (time.monotonic() - self._began) / self.played * (total - done)
            text += f", about {duration_in_words(left)} left"
        share = None if self.is_over else self._settledness.share(self.plans, bool(matches))
        if share is not None:
            text += f"; the order is {int(100 * share)}% settled"
        return Progress(text, done, total)

    @property
    def matches_saved(self) -> int:
        """What is left of the budget, if the pairing has stopped early."""
        if not (self._count and self.is_over and self._pairing.takes_budget) or self.unplayed:
            return 0
        return self._count[1] - self._count[0]

    def survey(self, *plans: Plan) -> Survey:
        return self._pairing.survey(plans, self._store)

    def _renumber(self) -> Survey:
        """Give the stored matches their places in the schedule, and survey it."""
        for plan in () if self._pairing.follows_results else self.plans:
            stored = replace(plan, rounds=min(plan.rounds, self._store.last_round(plan.game)))
            for stage in self._pairing.stages(stored, self._store):
                self._store.reschedule(stage)
        return self.survey(*self.plans)

    def _missing_stages(self) -> Iterator[Iterator[Job]]:
        """The missing matches of all games, stage by stage.

        Ask for a stage when the last is stored. A game with an unplayed match stops there.
        """
        walks = {plan.game: self._walk(plan) for plan in self.plans}
        while True:
            stuck = {job.fixture.game for job in self.unplayed}
            stages = [next(walk, None) for game, walk in walks.items() if game not in stuck]
            missing = [self._missing(stage) for stage in stages if stage is not None]
            if not missing:
                return
            yield merge(*missing, key=lambda job: (job.fixture.round, job.position))

    def _walk(self, plan: Plan) -> Iterator[Iterable[Fixture]]:
        if plan.baselines:
            yield plan.against_baselines()
        stages = self._pairing.stages(plan, self._store)
        if not self._pairing.is_bracket:
            yield from stages
            return
        bracket: set[str] = set()
        for stage in map(list, stages):
            bracket.update(fixture.id for fixture in stage)
            yield stage
        stored = self._store.matches(game=plan.game, set_aside=False)
        dropped = [match for match in stored if match.id not in bracket]
        dropped = [match for match in dropped if not set(match.bots) & set(plan.unpaired)]
        self._store.set_aside(dropped, "a changed result dropped it from the bracket", stays=False)

    def _missing(self, stage: Iterable[Fixture]) -> Iterator[Job]:
        for position, fixture in enumerate(stage):
            if self._store.ranks(fixture) is None and fixture.id not in self._held:
                if erased := self._erased.intersection(fixture.bots):
                    raise InputError(
                        f"{min(erased)} was erased, and still has a match in the bracket; "
                        "`arena withdraw` gives its opponent a walkover"
                    )
                yield Job(fixture, position)
