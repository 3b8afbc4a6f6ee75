"""One worker as the runner sees it: what it has been given, and how fast it gets through it."""

import time
from collections import deque
from collections.abc import Sequence

from arena.play.channel import Channel
from arena.play.worker.messages import Job, Status

_LOOK_AHEAD_SECONDS = 0.25
_CLUSTER_LOOK_AHEAD_SECONDS = 1.5


class WorkerSlot:
    """When a worker on this machine dies, another is spawned in its slot.

    A cluster's slot is dropped with its worker, since the cluster supplies new ones.
    """

    def __init__(self, cores: tuple[int, ...] = (), *, on_cluster: bool = False) -> None:
        self.cores = cores
        self.on_cluster = on_cluster
        self.channel: Channel | None = None
        self.is_up = False
        self.failed_starts = 0
        self.jobs: dict[str, Job] = {}
        self.guest_jobs: dict[str, Job] = {}
        self.status = Status([], [], wound_down=False)
        self.heard_at = time.monotonic()
        self._finished_at: deque[float] = deque()

    def vacate(self) -> list[Job]:
        """End the worker, and return the jobs that it had not finished."""
        if self.channel:
            self.channel.close(patience=0)
        self.failed_starts = 0 if self.is_up else self.failed_starts + 1
        lost = [*self.jobs.values(), *self.guest_jobs.values()]
        self.channel, self.is_up = None, False
        self.jobs, self.guest_jobs = {}, {}
        self.status = Status([], [], wound_down=False)
        return lost

    def give(self, jobs: Sequence[Job], *, guests: bool = False) -> None:
        if jobs and self.channel:
            (self.guest_jobs if guests else self.jobs).update((j.fixture.id, j) for j in jobs)
            self.channel.send(jobs)

    def finish(self, match: str) -> None:
        if self.guest_jobs.pop(match, None) or self.jobs.pop(match, None):
            self._finished_at.append(time.monotonic())

    def queue_target(self, parallel: int) -> int:
        """How many jobs it should hold: enough never to wait for the runner, and no more."""
        look_ahead = _CLUSTER_LOOK_AHEAD_SECONDS if self.on_cluster else _LOOK_AHEAD_SECONDS
        long_ago = time.monotonic() - look_ahead
        while self._finished_at and self._finished_at[0] < long_ago:
            self._finished_at.popleft()
        return 2 * parallel + len(self._finished_at)
