"""One worker's place in the runner: what it has been given, and how fast it gets through it."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Self

from arena.execution.channel import Line
from arena.execution.worker.messages import Job, Status

_LOOK_AHEAD_SECONDS = 0.25
_CLUSTER_LOOK_AHEAD_SECONDS = 1.5


class Post:
    """The post outlives its worker: when that dies, `hire` gives another."""

    def __init__(
        self,
        hire: Callable[[], Line],
        *,
        listens: bool = False,
        plays: bool = True,
        on_cluster: bool = False,
    ) -> None:
        self._hire = hire
        # There, a post ends with its worker, and the cluster brings another.
        self.on_cluster = on_cluster
        self.listens = listens
        # False if it is there for remote entrants alone.
        self.plays = plays
        self.line: Line | None = None
        self.is_up = False
        self.failed_starts = 0
        self.jobs: dict[str, Job] = {}
        self.remote_jobs: dict[str, Job] = {}
        self.status = Status([], [], wound_down=False)
        self.heard_at = 0.0
        self._finished_at: deque[float] = deque()

    @classmethod
    def of_cluster(cls, line: Line) -> Self:
        post = cls(lambda: line, on_cluster=True)
        post.fill()
        return post

    def fill(self) -> None:
        """Start a worker."""
        self.line = self._hire()
        self.heard_at = time.monotonic()

    def vacate(self) -> list[Job]:
        """End the worker, and return the jobs that it had not finished."""
        if self.line:
            self.line.close(patience=0)
        self.failed_starts = 0 if self.is_up else self.failed_starts + 1
        lost = [*self.jobs.values(), *self.remote_jobs.values()]
        self.line, self.is_up = None, False
        self.jobs, self.remote_jobs = {}, {}
        self.status = Status([], [], wound_down=False)
        return lost

    def give(self, jobs: Sequence[Job], *, remote: bool = False) -> None:
        if jobs and self.line:
            held = self.remote_jobs if remote else self.jobs
            held.update((job.fixture.id, job) for job in jobs)
            self.line.send(jobs)

    def finish(self, match: str) -> None:
        self.remote_jobs.pop(match, None)
        if self.jobs.pop(match, None):
            self._finished_at.append(time.monotonic())

    def appetite(self, parallel: int) -> int:
        """How many jobs it should hold: enough never to wait for the runner, and no more."""
        look_ahead = _CLUSTER_LOOK_AHEAD_SECONDS if self.on_cluster else _LOOK_AHEAD_SECONDS
        long_ago = time.monotonic() - look_ahead
        while self._finished_at and self._finished_at[0] < long_ago:
            self._finished_at.popleft()
        return 2 * parallel + len(self._finished_at)
