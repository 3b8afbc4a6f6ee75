"""Plays a tuning as a tournament of a bot against itself, and then a duel to test the outcome."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from arena.authoring.tune.plot import write_plot
from arena.authoring.tune.spsa import Spsa, Values
from arena.config.names import LONGEST_NAME
from arena.config.parameters import Range
from arena.contests.duel.score import UNASKED
from arena.contests.duel.sprt import Sprt
from arena.contests.duel.verdict import Verdict
from arena.contests.folder import opened, publish, runner_for
from arena.contests.loop import Source, play_fixtures
from arena.contests.tournament.duel import play_duel, refuse_another_event, refuse_withdrawn
from arena.contests.tournament.run import closing_line, enter
from arena.model.errors import WorkError
from arena.model.events import Listener, Note, Progress, Stop
from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.model.settings import Entrant, Settings
from arena.model.text import counted
from arena.play.cores import core_count
from arena.play.worker.messages import Job
from arena.results.store import Store, StoreWriter
from referee.record import Record
from referee.seeds import derive_seed

DUEL, PLOT = "duel", "parameters.svg"
_TEST = Sprt(elo0=0, elo1=20, alpha=0.01, beta=0.05)
_FEWEST_AHEAD = 16
_MOST_BROKEN_PAIRS = 10
_POINTS = 100
_SHOWN_LIVE = 4


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """How a tuning ended."""

    parameters: Values
    """The tuned values."""
    matches: int
    """How many matches the tuning played, not counting the duel's."""
    reused: int
    """How many of those were already stored."""
    seed: int
    stronger: bool
    """Whether the duel has shown that the tuned values beat the starting ones."""
    duel: Verdict | None
    """The final duel's verdict. None if the tuning was interrupted before the duel."""
    course: dict[str, list[float]] = field(repr=False)
    """Each parameter's value at even intervals, from the start to the last match."""


class _Pairs(Source):
    """Pairs are learnt from in their order, and each is played around the values of a fixed
    number of pairs before it. So the outcome does not depend on which finishes first."""

    def __init__(
        self, settings: Settings, ranges: Sequence[Range], pairs: int, store: Store
    ) -> None:
        self._game, self._book = settings.games[0], settings.book or [()]
        self._bots = tuple(entrant.name for entrant in settings.entrants)
        self._ranges, self._pairs, self._store = ranges, pairs, store
        self._ahead = max(_FEWEST_AHEAD, (settings.workers or core_count()) * settings.parallel)
        self.start_over(set())

    def start_over(self, held: set[str]) -> bool:
        refuse_withdrawn(self._store)
        self.spsa = Spsa(self._ranges, self._store.tournament.seed)
        self.fault = ""
        """Why the bot can't be tuned."""
        self._held, self._given, self._broken = held, 0, 0
        self._waiting = {m.id: self._store.record(m) for m in self._store.matches(set_aside=False)}
        self.stored([])
        return True

    def fixtures(self, pair: int) -> list[Fixture]:
        """Those of a round-robin, so that the folder reads as any tournament's."""
        round, opening = divmod(pair, len(self._book))
        seatings = self._bots, self._bots[::-1]
        return [Fixture(self._game, s, round + 1, start=self._book[opening]) for s in seatings]

    def next_jobs(self, wanted: int, unfinished: int) -> list[Job]:
        jobs, learnt = [], self.spsa.pairs
        for pair in range(max(self._given, learnt), min(self._pairs, learnt + self._ahead)):
            self._given, fixtures = pair + 1, self.fixtures(pair)
            players = self.spsa.players(pair, after=max(0, pair + 1 - self._ahead))
            for position, fixture in enumerate(fixtures):
                if fixture.id not in self._waiting and fixture.id not in self._held:
                    by_seat = players[::-1] if position else players
                    jobs.append(Job(replace(fixture, parameters=by_seat), position))
        return jobs

    def stored(self, matches: list[Played]) -> Progress:
        self._waiting |= {played.fixture.id: played.record for played in matches}
        while self.spsa.pairs < self._pairs and not self.fault:
            ids = [fixture.id for fixture in self.fixtures(self.spsa.pairs)]
            if not self._waiting.keys() >= set(ids):
                break
            self._learn(*(self._waiting.pop(match) for match in ids))
        self.is_over = self.spsa.pairs == self._pairs or bool(self.fault)
        done, total = 2 * self.spsa.pairs, 2 * self._pairs
        now = list(self.spsa.after(self.spsa.pairs).items())[:_SHOWN_LIVE]
        values = ", ".join(f"{name} {value:g}" for name, value in now)
        return Progress(f"{done:,} of {total:,} matches: {values}", done, total)

    def _learn(self, first: Record, swapped: Record) -> None:
        failed = [[f for f in one.forfeits if f.reason != "resigned"] for one in (first, swapped)]
        self._broken = self._broken + 1 if all(failed) else 0
        unasked = [forfeit for forfeit in failed[0] + failed[1] if forfeit.reason in UNASKED]
        # Values that make it fail are just bad ones, but nothing is learnt if all do.
        if unasked or self._broken == self.spsa.pairs + 1 == min(_MOST_BROKEN_PAIRS, self._pairs):
            forfeit = (unasked or failed[0])[0]
            self.fault = f"it keeps forfeiting ({forfeit.reason}): {forfeit.detail}"
            return
        plus, minus = first.parameters
        self.spsa.learn(plus, minus, (_lead(first) - _lead(swapped)) / 2)


def _lead(record: Record) -> int:
    """Seat 0's: 1, 0 or -1."""
    return (record.ranks[0] < record.ranks[1]) - (record.ranks[0] > record.ranks[1])


def play_tuning(
    settings: Settings,
    ranges: Sequence[Range],
    matches: int,
    folder: Path,
    fresh: bool,
    on_event: Listener,
    stop: Stop,
) -> Tuning:
    """The first entrant is the bot. Plays what `folder` lacks of `matches`, and then the duel."""
    bot, pairs = settings.entrants[0], matches // 2
    spans = ", ".join(f"{r.name}={r.start!r}:{r.low!r}:{r.high!r}" for r in ranges)
    tuning = replace(
        settings,
        name=f"Tuning {bot.name} at {settings.games[0]}: {spans}",
        entrants=(_copy(bot, "plus"), _copy(bot, "minus")),
        rounds=-(-pairs // max(1, len(settings.book))),
        matches=2 * pairs,
    )
    with opened(folder, fresh, on_event) as store:
        refuse_another_event(tuning.name, store)
        entered, _ = enter(tuning, store, on_event)
        is_new = not store.total()  # and so is the seed, which an earlier duel would refuse
        source = _Pairs(tuning, ranges, pairs, store)
        if source.fault:
            _excuse_forfeits(store)
            source.start_over(set())
        seed, before = store.tournament.seed, {m.id for m in store.matches(set_aside=False)}
        if not source.is_over:
            size = f"{counted(len(ranges), 'parameter')} in {counted(2 * pairs, 'match')}"
            on_event(Note(f"Tuning {size}. A duel will then test the outcome."))
            source.entrants = entered.ready
            play_fixtures(source, store, on_event, runner_for(tuning, seed, folder, on_event), stop)
        publish(store)
        if source.fault:
            raise WorkError(f"{bot.name} can't be tuned: {source.fault}")
        spsa = source.spsa
        reused = sum(f.id in before for pair in range(spsa.pairs) for f in source.fixtures(pair))
        on_event(Note(closing_line(2 * spsa.pairs - reused, reused, store.tournament)))
    steps = min(_POINTS, spsa.pairs) or 1
    points = [spsa.after(step * spsa.pairs // steps) for step in range(steps + 1)]
    course = {r.name: [point[r.name] for point in points] for r in ranges}
    write_plot(folder / PLOT, ranges, course, spsa.best, 2 * spsa.pairs)
    duel = None
    if spsa.pairs == pairs and not (stop.soon or stop.now):
        start = {r.name: r.start for r in ranges}
        players = _copy(bot, "tuned", spsa.best), _copy(bot, "start", start)
        # The seeds that the values were fitted to would flatter them.
        test = replace(settings, entrants=players, seed=derive_seed(seed, DUEL), rounds=pairs)
        duel = play_duel(test, _TEST, folder / DUEL, is_new, on_event, stop)
    return Tuning(
        parameters=spsa.best,
        matches=2 * spsa.pairs,
        reused=reused,
        seed=seed,
        stronger=bool(duel and duel.stronger),
        duel=duel,
        course=course,
    )


def _copy(bot: Entrant, role: str, values: Values | None = None) -> Entrant:
    name = f"{bot.name[: LONGEST_NAME - len(role) - 1]}-{role}"
    return replace(bot, name=name, parameters=tuple(sorted((values or {}).items())))


def _excuse_forfeits(store: StoreWriter) -> None:
    """What kept the bot from playing may have been mended without changing it."""
    forfeited = list(store.matches(forfeits=True, set_aside=False))
    store.set_aside(forfeited, "the bot could not play, and the tuning was run again")
