"""What every pairing is given, and what it provides."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, permutations, product, takewhile
from math import factorial
from typing import Any, ClassVar, NamedTuple, Protocol

from arena.model.errors import InputError
from arena.model.fixture import Fixture
from arena.model.results import Tally

Table = tuple[str, ...]
"""Bots that meet. They play once in every seat order."""


@dataclass(frozen=True)
class Plan:
    """One game's share of a tournament."""

    game: str
    seats: int
    bots: Sequence[str]
    """In seeding order, withdrawn ones included."""
    rounds: int
    withdrawn: Collection[str] = frozenset()
    book: Sequence[Sequence[str]] = ()
    """Bots that meet play each of these openings in every seat order."""
    matches: int | None = None
    """The most to play, in place of `rounds`, for a pairing that `takes_budget`."""
    baselines: Sequence[Table] = ()
    """Each fills all seats but one, against every bot. The pairing itself knows nothing of them."""
    unpaired: Collection[str] = frozenset()
    """All who are or were baselines."""

    @property
    def active(self) -> list[str]:
        return [bot for bot in self.bots if bot not in self.withdrawn]

    @property
    def matches_per_table(self) -> int:
        return factorial(self.seats) * max(1, len(self.book))

    def intact(self, tables: Iterable[Sequence[str]]) -> list[Table]:
        """Those of these tables that no bot has left since they were drawn."""
        active = set(self.active)
        return [tuple(table) for table in tables if active.issuperset(table)]

    def fixtures(self, tables: Iterable[Table], round: int, stage: int = 0) -> Iterator[Fixture]:
        """Each table's seat orders in a row, so that seats are balanced wherever a run stops."""
        for table in tables:
            for start, seating in product(self.book or [()], permutations(table)):
                yield Fixture(self.game, seating, round, stage, tuple(start))

    def against_baselines(self) -> Iterator[Fixture]:
        tables = [(bot, *baseline) for baseline in self.baselines for bot in self.active]
        for round in range(1, self.rounds + 1) if tables else ():
            yield from self.fixtures(tables, round)


class Survey(NamedTuple):
    """The matches of a plan that are stored, and the fewest and the most that are left."""

    stored: int = 0
    fewest: int = 0
    most: int = 0


class Outcomes(Protocol):
    """What has been played and drawn so far."""

    def ranks(self, fixture: Fixture) -> tuple[int, ...] | None:
        """By seat; all equal for an unrated match; None if it has not been played."""

    def drawn(self, game: str, stage: int) -> Any:
        """The JSON value remembered for this stage, or None."""

    def tallies(self) -> list[Tally]:
        """The matches that count, of all games."""

    def seatings(self, game: str, rounds: int | None) -> dict[Table, int]:
        """How often each seating has played in the first `rounds`, or in all."""


class History(Outcomes, Protocol):
    """The same, for a pairing that draws the next stage."""

    def remember_draw(self, game: str, stage: int, value: Any) -> None: ...


class Pairing(ABC):
    """A tournament format. Its fixtures never depend on the order in which matches finish."""

    name: ClassVar[str]
    follows_results: ClassVar[bool] = False
    """Whether later stages are paired from the results of earlier ones."""
    is_bracket: ClassVar[bool] = False
    """Whether the field is fixed once it is drawn, and `rounds` is the length of a tie."""
    takes_budget: ClassVar[bool] = False
    """Whether it plays at most `Plan.matches`, and may stop sooner."""

    def check(self, plan: Plan) -> None:
        """Raise `InputError` if this pairing can't serve the game or the field."""
        playing = len(plan.active)
        if playing < (1 if plan.baselines and not self.follows_results else plan.seats):
            left = " left after withdrawals" if playing < len(plan.bots) else ""
            raise InputError(
                f"too few bots: {plan.game} needs at least {plan.seats}, "
                f"and there {'is' if playing == 1 else 'are'} {playing}{left}"
            )

    @abstractmethod
    def count(self, plan: Plan, history: Outcomes | None = None) -> tuple[int, int]:
        """The fewest and the most matches in all. `history` accounts for rounds already drawn."""

    @abstractmethod
    def stages(self, plan: Plan, history: History) -> Iterator[Iterable[Fixture]]:
        """Every fixture, played or not. Ask for a stage only when the last one is stored."""

    @property
    def may_end_sooner(self) -> bool:
        """Whether `count` gives only bounds, and `rounds` is not the number of its last round."""
        return self.is_bracket or self.takes_budget

    def survey(self, plans: Iterable[Plan], history: Outcomes) -> Survey:
        """How far these plans have got together. It draws nothing, so a reader may ask."""
        surveys: list[tuple[int, int, int]] = []
        for plan in plans:
            played = Counter(history.ranks(one) is not None for one in plan.against_baselines())
            surveys += self._survey(plan, history), (played[True], played[False], played[False])
        return Survey(*map(sum, zip(*surveys, strict=True)))

    def _survey(self, plan: Plan, history: Outcomes) -> Survey:
        least, greatest = self.count(plan, history)
        # The store may also hold rounds and entrants that are no longer asked for.
        seatings = history.seatings(plan.game, None if self.may_end_sooner else plan.rounds)
        paired = (bots for bots in seatings if not any(bot in plan.unpaired for bot in bots))
        stored = sum(seatings[bots] for bots in paired if self._pairs(plan, bots))
        return Survey(stored, max(0, least - stored), max(0, greatest - stored))

    def _pairs(self, plan: Plan, bots: Table) -> bool:
        return not any(bot in plan.withdrawn for bot in bots)


def draws(game: str, history: Outcomes) -> Iterator[Any]:
    """What was drawn for each stage so far."""
    return takewhile(bool, (history.drawn(game, stage) for stage in count()))


def half_points(fixtures: Iterable[Fixture], history: Outcomes) -> Counter[str] | None:
    """2 for each opponent beaten and 1 for each tied; None if a match is still to be played."""
    scores: Counter[str] = Counter()
    for fixture in fixtures:
        ranks = history.ranks(fixture)
        if ranks is None:
            return None
        for (bot, rank), (_, other) in permutations(zip(fixture.bots, ranks, strict=True), 2):
            scores[bot] += 2 if rank < other else 1 if rank == other else 0
    return scores
