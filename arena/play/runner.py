"""Hands jobs to workers, and has a match played again when the host, not a bot, failed."""

import time
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from multiprocessing.connection import wait
from typing import TYPE_CHECKING, Self

from arena.model.errors import InputError, WorkError
from arena.model.events import Listener, Warn
from arena.model.results import Played
from arena.model.settings import Entrant
from arena.play.backlog import Backlog
from arena.play.channel import WorkerProcess
from arena.play.cores import core_count, share_of_cores
from arena.play.replaying import replay_fault
from arena.play.slot import WorkerSlot
from arena.play.worker import messages as m

if TYPE_CHECKING:
    from arena.play.cluster.cluster import Cluster
    from arena.play.own_bots import OwnBots

ATTEMPTS = 3

_POLL_SECONDS = 0.1
_SILENCE_SECONDS = 60
_FAILED_STARTS = 5
_MOST_GUEST_JOBS = 10_000


class Runner:
    """Add jobs to `backlog`, and `poll`. When its `with` ends, so do all workers and bots."""

    def __init__(
        self,
        setup: m.Setup,
        on_event: Listener,
        *,
        workers: int | None = None,
        scheduler: str | None = None,
        raise_errors: bool = False,
    ) -> None:
        self.setup = setup
        self.backlog = Backlog()
        self.entrants: Sequence[Entrant] = ()
        self.port: int | None = None
        self.given_up: list[m.CalledOff] = []
        self._on_event = on_event
        self._raise_errors = raise_errors
        self._cluster = _cluster(scheduler, setup, on_event) if scheduler else None
        count = workers or core_count()
        # Beside a cluster, the one worker here only serves guests.
        shares = [()] if scheduler else [share_of_cores(n, count) for n in range(count)]
        self._slots = [WorkerSlot(cores) for cores in shares]
        self._field = m.Entrants(())
        self._own_bots: OwnBots | None = None
        self._played_here = 0
        # Lost with a worker. Each is played by itself, so that a second loss is surely its own.
        self._suspects: deque[m.Job] = deque()
        self._attempts: Counter[str] = Counter()
        self._benched: dict[m.Playing, m.Benched] = {}
        self._winding_down = False
        self._withdrawn: frozenset[str] = frozenset()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        channels = [slot.channel for slot in self._slots if slot.channel]
        for channel in channels:
            channel.hang_up()
        if self._cluster:
            self._cluster.close()
        for channel in channels:
            channel.close(patience=5)

    def listen(self) -> None:
        """Wait until remote bots can dial in, so that a port in use fails before any match."""
        while self.setup.tokens and self.port is None:
            self._spawn(self._slots[0])
            self._receive(_POLL_SECONDS)

    def enter(self, entrants: Sequence[Entrant]) -> None:
        """From now on these prepared entrants play."""
        self.entrants = entrants
        self.backlog.enter(entrants)
        if any(entrant.make_bot for entrant in entrants):
            from arena.play.own_bots import OwnBots  # it loads the kit

            self._own_bots = OwnBots(entrants, self.setup, self._raise_errors)
        self._field = m.Entrants(tuple(replace(entrant, make_bot=None) for entrant in entrants))
        self._tell_all(self._field, on_cluster=False)
        if self._cluster:
            self._cluster.enter([e for e in entrants if not (e.remote or e.make_bot)])

    def is_building(self, entrant: Entrant) -> bool:
        """Whether a job with this entrant would wait for a cluster's machine to build it."""
        return self._cluster is not None and self._cluster.is_building(entrant)

    @property
    def running(self) -> list[m.Running]:
        """Some of the matches in progress, as they stood a moment ago."""
        return [match for slot in self._slots for match in slot.status.running]

    @property
    def awaited(self) -> list[str]:
        """The remote entrants that have matches to play and are not connected."""
        return self._slots[0].status.awaited

    @property
    def unfinished(self) -> int:
        if self._winding_down:
            return sum(
                bool(s.jobs or s.guest_jobs) and not s.status.wound_down for s in self._slots
            )
        held = sum(len(slot.jobs) + len(slot.guest_jobs) for slot in self._slots)
        return len(self.backlog) + len(self._suspects) + held

    @property
    def held(self) -> set[str]:
        """The ids of the unfinished jobs that have left the backlog."""
        given = {match for slot in self._slots for match in (*slot.jobs, *slot.guest_jobs)}
        return given | {job.fixture.id for job in self._suspects}

    @property
    def wanted(self) -> int:
        """How many more jobs would keep every worker busy."""
        target = sum(slot.queue_target(self.setup.parallel) for slot in self._slots)
        return max(0, target + 2 * self._played_here - self.unfinished)

    def poll(self) -> list[Played]:
        """Work for up to a tenth of a second. Returns the matches that finished, in any order."""
        finished, due = [], time.monotonic() + _POLL_SECONDS
        if not self._winding_down:
            self._hand_out()
            while self._own_bots and self.backlog.in_process and time.monotonic() < due:
                finished.append(self._own_bots.play(self.backlog.in_process.popleft()))
        self._played_here = len(finished)
        finished += self._receive(0 if finished else _POLL_SECONDS)
        return [played for played in finished if self._stands(played)]

    def _stands(self, played: Played) -> bool:
        if why := replay_fault(played.record):
            self._replay(m.Job(played.fixture, played.position, played.rated), why)
        else:
            self._attempts.pop(played.fixture.id, None)
        return not why

    def withdraw(self, bots: frozenset[str]) -> None:
        """From now on these are all the withdrawn bots. Their jobs that are held are dropped."""
        self._withdrawn = bots
        self._suspects = deque(job for job in self._suspects if bots.isdisjoint(job.fixture.bots))
        self._tell_all(m.Withdrawn(bots))

    def wind_down(self) -> None:
        """Let the running matches finish, and start no more."""
        self._winding_down = True
        self._tell_all(m.WindDown())

    def _tell_all(self, order: m.Order, *, on_cluster: bool = True) -> None:
        for slot in self._slots:
            if slot.channel and (on_cluster or not slot.on_cluster):
                slot.channel.send([order])

    def _spawn(self, slot: WorkerSlot) -> None:
        if slot.channel:
            return
        listening, tokens = (
            self.setup.listening,
            self.setup.tokens if slot is self._slots[0] else {},
        )
        if self.port:  # a replacement must listen where the first did, even if told port 0
            address = f"{listening.address.rpartition(':')[0]}:{self.port}"
            listening = replace(listening, address=address)
        setup = replace(self.setup, cores=slot.cores, listening=listening, tokens=tokens)
        slot.channel, slot.heard_at = WorkerProcess(setup), time.monotonic()
        slot.channel.send([self._field])

    def _hand_out(self) -> None:
        first, guests = self._slots[0], self.backlog.guests
        if guests or self.setup.tokens:
            self._spawn(first)
        if first.is_up:
            first.give(_take(guests, _MOST_GUEST_JOBS - len(first.guest_jobs)), guests=True)
        waiting = len(self.backlog.launched) + len(self._suspects)
        if self._cluster and waiting:
            for channel in self._cluster.arrivals():
                self._slots.append(WorkerSlot(on_cluster=True))
                self._slots[-1].channel = channel
        players = self._slots[1:] if self._cluster else self._slots
        for slot in players[:waiting]:
            self._spawn(slot)
        for slot in players:
            if slot.is_up:
                slot.give(self._next_jobs(slot, len(players)))

    def _next_jobs(self, slot: WorkerSlot, workers: int) -> list[m.Job]:
        if self._suspects:
            return [] if slot.jobs else [self._suspects.popleft()]
        if len(slot.jobs) == 1 and next(iter(slot.jobs)) in self._attempts:
            return []
        jobs, parallel = self.backlog.launched, self.setup.parallel
        # Near the end, no worker hoards what another could be playing.
        fair_share = max(parallel, len(jobs) // (2 * workers))
        return _take(jobs, min(slot.queue_target(parallel), fair_share) - len(slot.jobs))

    def _receive(self, patience: float) -> list[Played]:
        channels = {slot: slot.channel for slot in self._slots if slot.channel}
        ready = wait({channel.fileno() for channel in channels.values()}, patience)
        finished: list[Played] = []
        now = time.monotonic()  # before a bot in this process thinks
        for slot, channel in channels.items():
            reports = channel.receive() if slot.on_cluster or channel.fileno() in ready else []
            if reports is None:
                self._lose(slot, "its worker died")
            elif reports:
                slot.heard_at = now
                for report in reports:
                    self._read(slot, report, finished)
            elif now - slot.heard_at > _SILENCE_SECONDS:
                self._lose(slot, f"its worker was silent for {_SILENCE_SECONDS} s")
        return finished

    def _read(self, slot: WorkerSlot, report: m.Report, finished: list[Played]) -> None:
        assert slot.channel
        match report:
            case Played():
                slot.finish(report.fixture.id)
                finished.append(report)
            case m.Status():
                slot.status = report
            case m.Relayed() if self._own_bots and (answer := self._own_bots.answer(report)):
                slot.channel.send([answer])
            case m.CalledOff(job, why):
                slot.finish(job.fixture.id)
                if not self._withdrawn.isdisjoint(job.fixture.bots):
                    return
                if why == m.WITHDRAWN:  # and restored since
                    self.backlog.add([job])
                else:
                    self._replay(job, why)
            case m.Benched((bot, _, game), why) if report.playing not in self._benched:
                self._benched[report.playing] = report
                self._warn(f"{bot} is benched for {game} until the next run: {why}")
                self._tell_all(report)
            case m.Up(port):
                slot.is_up = True
                self.port = self.port or port
                if self._benched:
                    slot.channel.send(list(self._benched.values()))
            case Warn():
                self._on_event(report)
            case m.Refused(why):
                raise InputError(why)

    def _lose(self, slot: WorkerSlot, why: str) -> None:
        awaited, lost = set(slot.status.awaited), slot.vacate()
        if slot.on_cluster:
            self._slots.remove(slot)
        if slot.failed_starts >= _FAILED_STARTS:
            raise WorkError(f"a worker failed to start {_FAILED_STARTS} times in a row")
        if lost:
            self._warn(f"what a referee had not finished is void and will be replayed: {why}")
        for job in lost:
            if not awaited.isdisjoint(job.fixture.bots):
                self.backlog.guests.append(job)  # it was only waiting, and is no suspect
            elif slot.on_cluster and job.fixture.id not in self._attempts:
                # Dask workers come and go, so one loss is no reason to play matches singly.
                self._attempts[job.fixture.id] = 1
                self.backlog.launched.appendleft(job)
            else:
                self._try_again(job, why)

    def _replay(self, job: m.Job, why: str) -> None:
        if self._try_again(job, why):
            self._warn(f"match {job.fixture.id} is void and will be replayed: {why}")

    def _try_again(self, job: m.Job, why: str) -> bool:
        match = job.fixture.id
        self._attempts[match] += 1
        if self._attempts[match] >= ATTEMPTS:
            self._warn(f"match {match} was void {ATTEMPTS} times, and is left unplayed: {why}")
            self.given_up.append(m.CalledOff(job, why))
            return False
        queue = self.backlog.queue_for(job)
        (self._suspects if queue is self.backlog.launched else queue).append(job)
        return True

    def _warn(self, text: str) -> None:
        self._on_event(Warn(text))


def _cluster(address: str, setup: m.Setup, on_event: Listener) -> "Cluster":
    if find_spec("distributed") is None:
        raise InputError(
            "a scheduler needs Dask, which is not installed; "
            "in the arena's folder, run: pip install '.[cluster]'"
        )
    from arena.play.cluster.cluster import Cluster

    return Cluster(address, setup, on_event)


def _take(jobs: deque[m.Job], most: int) -> list[m.Job]:
    return [jobs.popleft() for _ in range(min(most, len(jobs)))]
