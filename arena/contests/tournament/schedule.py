"""What is left to play, worked out from the pairing and the store alone."""

from collections.abc import Iterable, Iterator
from heapq import merge

from arena.contests.tournament.field import Field
from arena.execution.worker.messages import Job
from arena.model.fixture import Fixture
from arena.pairing import PAIRINGS, Plan
from arena.store import StoreWriter
from referee.registry import game_box


class Schedule:
    def __init__(self, field: Field, store: StoreWriter) -> None:
        """Raises `InputError` if the pairing can't serve this field."""
        settings = field.settings
        self._store = store
        self._pairing = PAIRINGS[settings.pairing]
        self._is_bracket = settings.pairing == "knockout"
        playing = {entrant.name for entrant in settings.entrants}
        earlier = {entrant.name: entrant.withdrawn for entrant in store.entrants()}
        # Whoever can't play keeps its place in the seeding.
        bots = list(dict.fromkeys([*field.seeding, *earlier]))
        if self._is_bracket:
            # A bracket is drawn without it, and refuses to lose one that was not withdrawn.
            known = {name for name, why in earlier.items() if why or name in field.seeding}
            bots = [name for name in bots if name in playing or name in known]
        self.plans = [
            Plan(game, game_box(game).rules.seats, bots, settings.rounds, set(bots) - playing)
            for game in settings.games
        ]
        for plan in self.plans:
            self._pairing.check(plan)
            self._pairing.stages(plan, store)  # a knockout refuses a changed field here

    def survey(self, plans: Iterable[Plan] | None = None) -> tuple[int, int, int]:
        """The matches that are stored, and the fewest and the most that are left."""
        stored = fewest = most = 0
        for plan in plans or self.plans:
            least, greatest = self._pairing.count(plan, self._store)
            done = self._count_stored(plan)
            stored += done
            fewest += max(0, least - done)
            most += max(0, greatest - done)
        return stored, fewest, most

    def _count_stored(self, plan: Plan) -> int:
        # The store may also hold rounds and entrants that are no longer asked for.
        if not self._store.count(plan.game):
            return 0
        if self._pairing.name not in ("swiss", "knockout"):
            return sum(map(self._store.reschedule, self._pairing.stages(plan, self._store)))
        # Walking these would stop at the first gap, so what is stored is counted instead.
        return sum(
            (self._is_bracket or match.round <= plan.rounds)
            and set(plan.withdrawn).isdisjoint(match.bots)
            for match in self._store.matches(game=plan.game, set_aside=False)
        )

    def stages(self, unfinished: set[str]) -> Iterator[Iterator[Job]]:
        """The missing matches of all games, stage by stage.

        Ask for a stage when the last is stored. A game that is by then in `unfinished` stops there.
        """
        walks = {plan.game: self._walk(plan) for plan in self.plans}
        while True:
            stages = [next(walk, None) for game, walk in walks.items() if game not in unfinished]
            missing = [self._missing(stage) for stage in stages if stage is not None]
            if not missing:
                return
            yield merge(*missing, key=lambda job: (job.fixture.round, job.position))

    def _walk(self, plan: Plan) -> Iterator[Iterable[Fixture]]:
        stages = self._pairing.stages(plan, self._store)
        if not self._is_bracket:
            yield from stages
            return
        bracket: set[str] = set()
        for stage in map(list, stages):
            bracket.update(fixture.id for fixture in stage)
            yield stage
        stored = self._store.matches(game=plan.game, set_aside=False)
        dropped = [match for match in stored if match.id not in bracket]
        self._store.set_aside(dropped, "a changed result dropped it from the bracket")

    def _missing(self, stage: Iterable[Fixture]) -> Iterator[Job]:
        for position, fixture in enumerate(stage):
            if self._store.ranks(fixture) is None:
                yield Job(fixture, position)
