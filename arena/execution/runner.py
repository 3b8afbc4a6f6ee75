"""Hands fixtures to workers, and has a match played again when the host, not a bot, failed."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from multiprocessing.connection import wait
from pathlib import Path
from typing import TYPE_CHECKING, Self

from arena.execution.backlog import Backlog
from arena.execution.channel import Line, WorkerProcess
from arena.execution.cores import core_count, share_of_cores
from arena.execution.slot import Post
from arena.execution.worker.messages import (
    Benched,
    CalledOff,
    Job,
    Refused,
    Report,
    Running,
    Setup,
    Status,
    Up,
    WindDown,
)
from arena.model.errors import InputError, WorkError
from arena.model.results import Played
from arena.model.settings import Settings

if TYPE_CHECKING:
    from arena.execution.cluster.cluster import Cluster

ATTEMPTS = 3

_POLL_SECONDS = 0.1
_SILENCE_SECONDS = 60
_FAILED_STARTS = 5
_MOST_REMOTE_JOBS = 10_000


class Runner:
    """Use it as a context manager: when it ends, so do all workers and bots."""

    def __init__(
        self,
        settings: Settings,
        *,
        seed: int,
        logs: Path,
        warn: Callable[[str], None],
        tokens: Mapping[str, str] | None = None,
    ) -> None:
        """The entrants in `settings` are prepared, and `tokens` has one for each remote one."""
        self._settings = settings
        self._warn = warn
        self._setup = Setup(settings=settings, seed=seed, logs=logs.absolute())
        self._tokens = dict(tokens or {})
        self._posts: list[Post] = []
        self._cluster: Cluster | None = None
        self._backlog = Backlog((), ())
        # Lost with a worker. Each is played by itself, so that a second loss is surely its own.
        self._suspects: deque[Job] = deque()
        self._attempts: Counter[str] = Counter()
        self._benched: dict[tuple[str, str], Benched] = {}
        self._winding_down = False
        self.port: int | None = None
        self.given_up: list[CalledOff] = []

    def __enter__(self) -> Self:
        if self._settings.scheduler:
            self._cluster = _cluster(self._settings.scheduler, self._setup, self._warn)
        self._posts = self._local_posts()
        try:
            # A port in use must be an error before any match.
            while self._tokens and self.port is None:
                self._staff(self._posts[0])
                self._listen()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        lines = [post.line for post in self._posts if post.line]
        for line in lines:
            line.hang_up()
        if self._cluster:
            self._cluster.close()
        for line in lines:
            line.close(patience=5)

    @property
    def running(self) -> list[Running]:
        """Some of the matches in progress, as they stood a moment ago."""
        return [match for post in self._posts for match in post.status.running]

    @property
    def awaited(self) -> list[str]:
        """The remote entrants that have matches to play and are not connected."""
        return [name for post in self._posts for name in post.status.awaited]

    def play(self, jobs: Iterable[Job]) -> Iterator[list[Played]]:
        """Yield the matches that have finished, ten times a second even if there are none.

        Jobs are read a few thousand ahead, and finish in no fixed order.
        """
        self._backlog = Backlog(jobs, self._settings.entrants)
        while not self._is_done():
            if not self._winding_down:
                self._hand_out()
            yield self._listen()

    def wind_down(self) -> None:
        """Let the running matches finish, start no more, and then end `play`."""
        if not self._winding_down:
            self._winding_down = True
            for post in self._posts:
                if post.line:
                    post.line.send([WindDown()])

    def _is_done(self) -> bool:
        busy = [post for post in self._posts if post.jobs or post.remote_jobs]
        if self._winding_down:
            return all(post.status.wound_down for post in busy)
        return self._backlog.is_empty and not busy and not self._suspects

    def _local_posts(self) -> list[Post]:
        if self._cluster:
            doorkeeper = Post(partial(self._hire, (), True), listens=True, plays=False)
            return [doorkeeper] if self._tokens else []
        workers, posts = self._settings.workers or core_count(), []
        for number in range(workers):
            listens = number == 0 and bool(self._tokens)
            hire = partial(self._hire, share_of_cores(number, workers), listens)
            posts.append(Post(hire, listens=listens))
        return posts

    def _hire(self, cores: tuple[int, ...], listens: bool) -> Line:
        setup = replace(self._setup, cores=cores)
        if listens:
            listening = self._settings.listening
            if self.port:  # a replacement must listen where the first did, even if told port 0
                host = listening.address.rpartition(":")[0]
                listening = replace(listening, address=f"{host}:{self.port}")
            settings = replace(self._settings, listening=listening)
            setup = replace(setup, settings=settings, tokens=self._tokens)
        return WorkerProcess(setup)

    def _staff(self, post: Post) -> None:
        if post.line is None:
            post.fill()

    def _hand_out(self) -> None:
        backlog = self._backlog
        backlog.fill()
        if self._cluster and (backlog.local or self._suspects):
            self._posts += map(Post.of_cluster, self._cluster.arrivals())
        for post in self._posts:
            if post.listens or backlog.local or self._suspects:
                self._staff(post)
            if not post.is_up:
                continue
            if post.listens:
                room = _MOST_REMOTE_JOBS - len(post.remote_jobs)
                post.give(_take(backlog.remote, room), remote=True)
            if post.plays:
                post.give(self._next_jobs(post))

    def _next_jobs(self, post: Post) -> list[Job]:
        if self._suspects:
            return [] if post.jobs else [self._suspects.popleft()]
        if len(post.jobs) == 1 and next(iter(post.jobs)) in self._attempts:
            return []
        local, parallel = self._backlog.local, self._settings.parallel
        # Near the end, no worker hoards what another could be playing.
        fair_share = max(parallel, len(local) // (2 * len(self._posts)))
        return _take(local, min(post.appetite(parallel), fair_share) - len(post.jobs))

    def _listen(self) -> list[Played]:
        lines = {post: post.line for post in self._posts if post.line}
        ready = wait({line.fileno() for line in lines.values()}, _POLL_SECONDS)
        finished: list[Played] = []
        for post, line in lines.items():
            reports = line.receive() if post.on_cluster or line.fileno() in ready else []
            if reports is None:
                self._lose(post, "its worker died")
            elif reports:
                post.heard_at = time.monotonic()
                for report in reports:
                    self._read(post, report, finished)
            elif time.monotonic() - post.heard_at > _SILENCE_SECONDS:
                self._lose(post, f"its worker was silent for {_SILENCE_SECONDS} s")
        return finished

    def _read(self, post: Post, report: Report, finished: list[Played]) -> None:
        match report:
            case Played():
                post.finish(report.fixture.id)
                self._attempts.pop(report.fixture.id, None)
                finished.append(report)
            case Status():
                post.status = report
            case CalledOff(job, why):
                post.finish(job.fixture.id)
                if self._try_again(job, why):
                    self._warn(f"match {job.fixture.id} is void and will be replayed: {why}")
            case Benched(bot, game, why) if (bot, game) not in self._benched:
                self._benched[bot, game] = report
                self._warn(f"{bot} is benched for {game} until the next run: {why}")
                for other in self._posts:
                    if other.line:
                        other.line.send([report])
            case Up(port):
                post.is_up = True
                self.port = self.port or port
                if post.line and self._benched:
                    post.line.send(list(self._benched.values()))
            case Refused(why):
                raise InputError(why)

    def _lose(self, post: Post, why: str) -> None:
        awaited, lost = set(post.status.awaited), post.vacate()
        if post.on_cluster:
            self._posts.remove(post)
        if post.failed_starts >= _FAILED_STARTS:
            raise WorkError(f"a worker failed to start {_FAILED_STARTS} times in a row")
        if lost:
            self._warn(f"what a referee had not finished is void and will be replayed: {why}")
        for job in lost:
            if not awaited.isdisjoint(job.fixture.bots):
                self._backlog.remote.append(job)  # it was only waiting, and is no suspect
            elif post.on_cluster and job.fixture.id not in self._attempts:
                # Dask workers come and go, so one loss is no reason to play matches singly.
                self._attempts[job.fixture.id] = 1
                self._backlog.local.appendleft(job)
            else:
                self._try_again(job, why)

    def _try_again(self, job: Job, why: str) -> bool:
        match = job.fixture.id
        self._attempts[match] += 1
        if self._attempts[match] >= ATTEMPTS:
            self._warn(f"match {match} was void {ATTEMPTS} times, and is left unplayed: {why}")
            self.given_up.append(CalledOff(job, why))
            return False
        remote = self._backlog.has_remote_seat(job)
        (self._backlog.remote if remote else self._suspects).append(job)
        return True


def _cluster(address: str, setup: Setup, warn: Callable[[str], None]) -> "Cluster":
    if find_spec("distributed") is None:
        raise InputError(
            "a scheduler needs Dask, which is not installed; "
            "in the arena's folder, run: pip install '.[cluster]'"
        )
    from arena.execution.cluster.cluster import Cluster

    return Cluster(address, setup, warn)


def _take(jobs: deque[Job], most: int) -> list[Job]:
    return [jobs.popleft() for _ in range(min(most, len(jobs)))]
