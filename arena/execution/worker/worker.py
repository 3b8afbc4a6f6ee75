"""Seats waiting fixtures as their bots come free, and reports how each match ended."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from arena.execution.worker.benching import Bench
from arena.execution.worker.messages import Benched, CalledOff, Job, Report, Running, Setup, Status
from arena.host.diagnosis import Diagnosis, diagnose, failures
from arena.host.pool import Pool, RunningBot
from arena.model.results import Played
from referee.clock import SECOND, format_duration
from referee.match import Match
from referee.net.lobby import Lobby
from referee.net.table import Table, report_fault
from referee.record import Reason
from referee.registry import game_box, load_game
from referee.seeds import derive_seed, seat_seed

_MOST_SHOWN = 8
_SECOND_CHANCES = 2

_Player = RunningBot | tuple[Reason, str]
"""A bot, or why its seat is forfeited."""


class Worker:
    """Call its methods inside `with lobby:`."""

    def __init__(
        self, setup: Setup, lobby: Lobby, pool: Pool, report: Callable[[Report], None]
    ) -> None:
        self._settings = settings = setup.settings
        self._seed = setup.seed
        self._lobby = lobby
        self._pool = pool
        self._report = report
        self._bench = Bench(settings.entrants)
        self._views = {
            game: game_box(game).view(load_game(game, settings.options.get(game)))
            for game in settings.games
        }
        # By game and set of bots, since all such fixtures wait for the same thing.
        self._waiting: dict[tuple[str, frozenset[str]], deque[Job]] = {}
        self._running: dict[Table, Job] = {}
        self._chores: set[asyncio.Task[None]] = set()
        self._second_chances: Counter[str] = Counter()
        self._winding_down = False
        self.failed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        for bot in pool.remote.values():
            bot.session.on_presence = self._admit_soon

    @property
    def is_busy(self) -> bool:
        return bool(self._running or self._chores)

    @property
    def has_waiting_jobs(self) -> bool:
        return bool(self._waiting)

    def take(self, job: Job) -> None:
        if not self._winding_down:
            self._waiting.setdefault(_meeting(job), deque()).append(job)

    def _take_first(self, job: Job) -> None:
        if not self._winding_down:
            jobs = self._waiting.pop(_meeting(job), deque())
            jobs.appendleft(job)
            self._waiting = {_meeting(job): jobs, **self._waiting}

    def bench(self, benched: Benched) -> None:
        self._bench.add(benched)

    def wind_down(self) -> None:
        self._winding_down = True
        self._waiting.clear()

    def abandon(self) -> None:
        """Stop at once. What is running is left for the next run."""
        self.wind_down()
        self._report = lambda report: None
        for table in self._running:
            table.call_off("the arena was stopped")
        for chore in self._chores:
            chore.cancel()

    def status(self) -> Status:
        running = [
            Running(
                table.id,
                job.fixture.game,
                job.fixture.bots,
                tuple(table.match.actions),
                tuple(left / SECOND for left in table.match.time_left),
            )
            for table, job in islice(self._running.items(), _MOST_SHOWN)
        ]
        away = {name for name, bot in self._pool.remote.items() if not bot.session.stream}
        awaited = {name for _, names in self._waiting for name in names & away}
        return Status(running, sorted(awaited), self._winding_down and not self.is_busy)

    def admit(self) -> None:
        """Start as many of the waiting matches as there is room for."""
        # Invitations take a round trip of their own, so a batch's worth are sent together.
        parallel = self._settings.parallel
        if self._chores or parallel - len(self._running) < max(1, parallel // 4):
            return
        for meeting, jobs in list(self._waiting.items()):
            game, names = meeting
            found = {name: self._player(name, game) for name in names}
            if any(self._is_awaited(player) for player in found.values()):
                continue
            players = {name: player for name, player in found.items() if player}
            if len(players) < len(found):
                # Starting a process would take time from the bots that are on the clock.
                if not self._running:
                    needed = [n for n, p in found.items() if not isinstance(p, tuple)]
                    self._do(self._pool.launch([n for n in needed if n not in self._pool.remote]))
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

    def _player(self, name: str, game: str) -> _Player | None:
        if excuse := self._bench.excuse(name, game):
            return excuse
        bot, wait = self._pool.get(name), self._settings.listening.wait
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
        return min([self._settings.parallel - len(self._running), *free])

    def _start(self, job: Job, by_name: dict[str, _Player]) -> None:
        fixture, view = job.fixture, self._views[job.fixture.game]
        players = [by_name[name] for name in fixture.bots]
        try:
            match = self._match(job)
        except Exception as error:
            self._report(CalledOff(job, report_fault(error)))
            return
        bots = {seat: p for seat, p in enumerate(players) if isinstance(p, RunningBot)}
        for bot in bots.values():
            bot.playing += 1
            bot.blamed = False
        table = self._lobby.seat(
            fixture.id,
            match,
            view,
            [player.session if isinstance(player, RunningBot) else player for player in players],
            [seat_seed(self._seed, fixture.id, seat) for seat in range(len(players))],
            partial(self._closed, bots),
        )
        self._running[table] = job

    def _match(self, job: Job) -> Match:
        fixture, settings = job.fixture, self._settings
        meeting = fixture.game, fixture.stage, fixture.round, sorted(fixture.bots)
        return Match(
            self._views[fixture.game].game,
            settings.time,
            opening=settings.opening,
            opening_seed=derive_seed(self._seed, "opening", *meeting) if settings.opening else 0,
            grace=[settings.listening.grace * (bot in self._pool.remote) for bot in fixture.bots],
        )

    def _closed(self, bots: dict[int, RunningBot], table: Table) -> None:
        job = self._running.pop(table)
        failed = failures(table)
        for seat, bot in bots.items():
            bot.playing -= 1
            if seat not in failed:
                bot.played += 1
                # A win before it was ever asked to decide doesn't show that it has stopped hanging.
                if table.seats[seat].has_answered:
                    self._bench.clear(bot.session.name, job.fixture.game)
        if table.called_off:
            self._report(CalledOff(job, table.called_off))
        elif failed:
            self._do(self._settle(job, table, bots))
        else:
            self._report(_played(job, table, {}))
        self.admit()

    async def _settle(self, job: Job, table: Table, bots: dict[int, RunningBot]) -> None:
        """Find out why bots failed, restart them, and report the match."""
        findings, again = {}, False
        # An inquest wakes a paused bot, which must not be on anyone else's time.
        while self._running:
            await asyncio.sleep(0.01)
        for seat, forfeit in failures(table).items():
            bot = bots[seat]
            finding = findings[seat] = await diagnose(table, forfeit, bot)
            if self._left_between_matches(bot, finding):
                again = True
            else:
                self._count_failure(bot, job.fixture.game, finding)
            bot.played += 1
            if finding.needs_restart:
                await self._pool.retire(bot)
        if again and self._second_chances[job.fixture.id] < _SECOND_CHANCES:
            self._second_chances[job.fixture.id] += 1
            self._take_first(job)  # so that it is the new process's first match
        else:
            self._report(_played(job, table, findings))

    def _count_failure(self, bot: RunningBot, game: str, finding: Diagnosis) -> None:
        # A process that fails a whole batch of matches has still failed only once.
        if bot.blamed:
            return
        bot.blamed = True
        if benched := self._bench.judge(bot.session.name, game, finding):
            self._report(benched)

    @staticmethod
    def _left_between_matches(bot: RunningBot, finding: Diagnosis) -> bool:
        """What a process did after an earlier match must not cost it this one."""
        if finding.started:
            return False
        if bot.session.remote:  # a connection can die without a word
            return finding.forfeit.reason in ("disconnect", "timeout")
        return bot.played > 0

    def _do(self, work: Coroutine[Any, Any, None]) -> None:
        """No match starts until `work` is done."""
        chore = asyncio.get_running_loop().create_task(work)
        self._chores.add(chore)
        chore.add_done_callback(self._done)

    def _done(self, chore: asyncio.Task[None]) -> None:
        self._chores.remove(chore)
        if chore.cancelled():
            return
        if error := chore.exception():
            if not self.failed.done():
                self.failed.set_exception(error)
        else:
            self._admit_now()


def _meeting(job: Job) -> tuple[str, frozenset[str]]:
    return job.fixture.game, frozenset(job.fixture.bots)


def _played(job: Job, table: Table, findings: dict[int, Diagnosis]) -> Played:
    record = table.match.record(job.fixture.id, job.fixture.bots)
    if findings or not table.was_playable:
        # When no seat could play, each one's reason is worth keeping.
        forfeits = (
            record.forfeits if table.was_playable else [f for _, f in sorted(table.dropped.items())]
        )
        explained = (findings[f.seat].forfeit if f.seat in findings else f for f in forfeits)
        record = replace(record, forfeits=tuple(explained))
    output = {seat: finding.output for seat, finding in findings.items() if finding.output}
    return Played(job.fixture, job.position, record, table.was_playable, output)
