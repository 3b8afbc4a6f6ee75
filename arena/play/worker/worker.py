"""Seats waiting fixtures as their bots come free, and reports how each match ended."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable, Coroutine
from functools import partial
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

from arena.model.results import Played
from arena.play.host.diagnosis import Diagnosis, diagnose, failures
from arena.play.host.load import name_the_load
from arena.play.host.match_host import MatchHost
from arena.play.host.matches import set_up, view_of
from arena.play.host.pool import RunningBot, seat_order
from arena.play.worker.benching import Bench
from arena.play.worker.messages import (
    WITHDRAWN,
    Benched,
    CalledOff,
    Entrants,
    Job,
    Order,
    Relayed,
    Report,
    Running,
    Setup,
    Status,
    WindDown,
    Withdrawn,
)
from arena.play.worker.played import played
from arena.play.worker.timekeeping import Timekeeper
from pyramidarena.v1.referee_pb2 import PlayRequest
from referee.clock import SECOND, format_duration
from referee.net.table import Table, report_fault
from referee.record import Reason

_MOST_SHOWN = 8
_SECOND_CHANCES = 2

_Player = RunningBot | tuple[Reason, str]
"""A bot, or why its seat is forfeited."""
_Meeting = tuple[str, frozenset[str], int]
"""What a job waits for: a game, its bots, and which of their processes. See `Pool`."""


class Worker:
    """Call its methods inside `with lobby:`."""

    def __init__(self, setup: Setup, host: MatchHost, send: Callable[[Report, bool], None]) -> None:
        """`send` takes a report, and whether it is urgent."""
        self._setup = setup
        self._lobby = host.lobby
        self._pool = host.pool
        self._send = send
        self._bench = Bench()
        self._timekeeper = Timekeeper(setup, host)
        self._has_chance = {g for g in setup.games if view_of(g, setup.conditions).game.has_chance}
        self._waiting: dict[_Meeting, deque[Job]] = {}
        self._running: dict[Table, Job] = {}
        self._first_reported: WeakKeyDictionary[Table, float] = WeakKeyDictionary()
        self._versions: WeakKeyDictionary[Table, tuple[str, ...]] = WeakKeyDictionary()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._second_chances: Counter[str] = Counter()
        self._winding_down = False
        self.failed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        for name, token in setup.tokens.items():
            host.pool.expect_remote(name, token).on_presence = self._admit_soon
        host.pool.deliver = lambda to, message: self._send(
            Relayed(to.name, to.token, message), True
        )

    @property
    def is_busy(self) -> bool:
        return bool(self._running or self._tasks)

    def obey(self, order: Order) -> None:
        match order:
            case Job() if not self._winding_down:
                self._waiting.setdefault(self._meeting(order), deque()).append(order)
            case Relayed(_, token, message) if session := self._lobby.sessions.get(token):
                session.receive(PlayRequest.FromString(message))
            case Entrants(entrants):
                self._pool.enter(entrants)
            case Benched(playing, why):
                self._bench.benched.setdefault(playing, why)
            case Withdrawn(bots):
                self._call_off(bots)
            case WindDown():
                self._winding_down = True
                self._waiting.clear()

    def _meeting(self, job: Job) -> _Meeting:
        game, bots = job.fixture.game, job.fixture.bots
        return game, frozenset(bots), seat_order(bots) if game in self._has_chance else 0

    def _call_off(self, bots: frozenset[str]) -> None:
        for meeting in [meeting for meeting in self._waiting if bots & meeting[1]]:
            for job in self._waiting.pop(meeting):
                self._report(CalledOff(job, WITHDRAWN))
        for table, job in self._running.items():
            if bots.intersection(job.fixture.bots):
                table.call_off(WITHDRAWN)
        for bot in self._pool.launched(bots):
            self._start_task(self._pool.retire(bot))  # it may have hung

    def _report(self, report: Report) -> None:
        # The runner gives more jobs only when it hears of those that are done.
        self._send(report, not self._waiting)

    def _take_first(self, job: Job) -> None:
        if not self._winding_down:
            jobs = self._waiting.pop(self._meeting(job), deque())
            jobs.appendleft(job)
            self._waiting = {self._meeting(job): jobs, **self._waiting}

    def abandon(self) -> None:
        """Stop at once. What is running is left for the next run."""
        self.obey(WindDown())
        self._send = lambda report, urgent: None
        for table in self._running:
            table.call_off("the arena was stopped")
        for task in self._tasks:
            task.cancel()

    def status(self) -> Status:
        for warning in self._timekeeper.look_for_hangs(self._running):
            self._report(warning)
        now = time.time()
        running = [
            Running(
                table.id,
                job.fixture.game,
                job.fixture.bots,
                tuple(table.match.actions),
                tuple(left / SECOND for left in table.match.time_left),
                self._first_reported.setdefault(table, now),
                tuple((n, now - t / SECOND) for n, t in self._on_the_clock(table).items()),
                job.rated,
            )
            for table, job in islice(self._running.items(), _MOST_SHOWN)
        ]
        away = {name for name, bot in self._pool.remote.items() if not bot.session.stream}
        awaited = {name for _, names, _ in self._waiting for name in names & away}
        return Status(running, sorted(awaited), self._winding_down and not self.is_busy)

    def _on_the_clock(self, table: Table) -> dict[int, int]:
        """By seat, how long it has thought. A cpu clock doesn't fall with the time of day."""
        is_wall = self._setup.conditions.clock == "wall"
        return table.match.thinking(self._lobby.now) if is_wall else {}

    def admit(self) -> None:
        """Start as many of the waiting matches as there is room for."""
        # Invitations take a round trip of their own, so a batch's worth are sent together.
        parallel = self._setup.parallel
        if self._tasks or parallel - len(self._running) < max(1, parallel // 4):
            return
        for meeting, jobs in list(self._waiting.items()):
            game, names, order = meeting
            if not self._pool.entrants.keys() >= names:
                continue  # one is still being built on this machine
            found = {name: self._player(name, game, order) for name in names}
            if any(self._is_awaited(player) for player in found.values()):
                continue
            players = {name: player for name, player in found.items() if player}
            if len(players) < len(found):
                # Starting a process would take time from the bots that are on the clock.
                if not self._running:
                    needed = [n for n, p in found.items() if not isinstance(p, tuple)]
                    self._start_task(
                        self._pool.launch([n for n in needed if n not in self._pool.remote], order)
                    )
                return
            for _ in range(min(len(jobs), self._room(players))):
                self._start(jobs.popleft(), players)
            if not jobs:
                del self._waiting[meeting]
            if len(self._running) >= parallel:
                return

    def _admit_soon(self) -> None:
        asyncio.get_running_loop().call_soon(self._admit_now)

    def _admit_now(self) -> None:
        with self._lobby:
            self.admit()

    def _player(self, name: str, game: str, order: int) -> _Player | None:
        if excuse := self._bench.excuse(self._pool.entrants[name], game):
            return excuse
        bot, wait = self._pool.get(name, order), self._setup.listening.wait
        if bot and self._is_awaited(bot) and self._lobby.now - bot.session.away_since > wait:
            return "absent", f"it did not connect within {format_duration(wait)}"
        return bot

    @staticmethod
    def _is_awaited(player: _Player | None) -> bool:
        return (
            isinstance(player, RunningBot) and player.session.remote and not player.session.stream
        )

    def _room(self, players: dict[str, _Player]) -> int:
        bots = [player for player in players.values() if isinstance(player, RunningBot)]
        free = [bot.session.capacity - bot.playing for bot in bots]
        return min([self._setup.parallel - len(self._running), *free])

    def _start(self, job: Job, by_name: dict[str, _Player]) -> None:
        fixture, grace = job.fixture, self._setup.listening.grace
        players = [by_name[name] for name in fixture.bots]
        graces = [grace * (bot in self._pool.remote) for bot in fixture.bots]
        try:
            entrants = [self._pool.entrants[name] for name in fixture.bots]
            match, view, seeds = set_up(fixture, self._setup.conditions, entrants, graces)
        except Exception as error:
            self._report(CalledOff(job, report_fault(error)))
            return
        bots = {seat: p for seat, p in enumerate(players) if isinstance(p, RunningBot)}
        self._timekeeper.time(match, job, bots)
        for bot in bots.values():
            bot.playing += 1
            bot.blamed = False
        seated = [p.session if isinstance(p, RunningBot) else p for p in players]
        table = self._lobby.seat(
            fixture.id, match, view, seated, seeds, partial(self._closed, bots)
        )
        self._running[table] = job
        self._versions[table] = tuple(self._pool.entrants[bot].version for bot in fixture.bots)

    def _closed(self, bots: dict[int, RunningBot], table: Table) -> None:
        job = self._running.pop(table)
        failed = failures(table)
        for seat, bot in bots.items():
            bot.playing -= 1
            if seat not in failed:
                bot.played += 1
                # A win before it was ever asked to decide doesn't show that it has stopped hanging.
                if table.seats[seat].has_answered:
                    self._bench.clear((bot.session.name, bot.version, job.fixture.game))
        starved = [] if table.called_off else self._timekeeper.starved(table.match)
        if (table.called_off or starved) and job.fixture.game in self._has_chance:
            for bot in bots.values():
                bot.retired = True  # it has seen the draws that the match will have again
        if table.called_off:
            self._report(CalledOff(job, table.called_off))
        elif starved:
            self._start_task(
                self._void(job, [bots[seat] for seat in {*starved, *failed}], starved[0])
            )
        elif failed:
            self._start_task(self._settle(job, table, bots))
        else:
            self._report(self._played(job, table, bots, {}))
        self.admit()

    async def _void(self, job: Job, failed: list[RunningBot], starved: int) -> None:
        for bot in failed:
            await self._pool.retire(bot)
        name, load = job.fixture.bots[starved], await asyncio.to_thread(name_the_load)
        why = f"{name} ran out of time while other programs had its core ({load})"
        self._report(CalledOff(job._replace(was_starved=True), why))

    async def _settle(self, job: Job, table: Table, bots: dict[int, RunningBot]) -> None:
        """Find out why bots failed, restart them, and report the match."""
        diagnoses, again = {}, False
        # A diagnosis wakes a paused bot, which must not be on anyone else's time.
        while self._running:
            await asyncio.sleep(0.01)
        for seat, forfeit in failures(table).items():
            bot = bots[seat]
            diagnosis = diagnoses[seat] = await diagnose(table, forfeit, bot)
            if self._left_between_matches(bot, diagnosis):
                again = True
            else:
                self._count_failure(bot, job.fixture.game, diagnosis)
            bot.played += 1
            if diagnosis.needs_restart:
                await self._pool.retire(bot)
        if again and self._second_chances[job.fixture.id] < _SECOND_CHANCES:
            self._second_chances[job.fixture.id] += 1
            self._take_first(job)  # so that it is the new process's first match
        else:
            self._report(self._played(job, table, bots, diagnoses))

    def _played(
        self, job: Job, table: Table, bots: dict[int, RunningBot], diagnoses: dict[int, Diagnosis]
    ) -> Played:
        return played(
            job, table, bots, diagnoses, self._versions[table], self._setup.conditions.clock
        )

    def _count_failure(self, bot: RunningBot, game: str, diagnosis: Diagnosis) -> None:
        # A process that fails a whole batch of matches has still failed only once.
        if bot.blamed or self._setup.takes_uploads:
            return
        bot.blamed = True
        if benched := self._bench.judge((bot.session.name, bot.version, game), diagnosis):
            self._report(benched)

    @staticmethod
    def _left_between_matches(bot: RunningBot, diagnosis: Diagnosis) -> bool:
        """What a process did after an earlier match must not cost it this one."""
        if diagnosis.started:
            return False
        if bot.session.remote:  # a connection can die without a word
            return diagnosis.forfeit.reason in ("disconnect", "timeout")
        return bot.played > 0

    def _start_task(self, work: Coroutine[Any, Any, Any]) -> None:
        """No match starts until `work` is done."""
        task = asyncio.get_running_loop().create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._done)

    def _done(self, task: asyncio.Task[Any]) -> None:
        self._tasks.remove(task)
        if task.cancelled():
            return
        if error := task.exception():
            if not self.failed.done():
                self.failed.set_exception(error)
        else:
            self._admit_now()
