"""The fixtures that no worker has yet, in an order that reuses running bots."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice

from arena.execution.worker.messages import Job
from arena.model.settings import Entrant

_WINDOW = 4096
_RESIDENTS = 8
"""Bots that stay running while the others visit in turn. A worker's pool holds a few more."""


class Backlog:
    """Reads the schedule a window at a time, so that its length costs no memory."""

    def __init__(self, jobs: Iterable[Job], entrants: Sequence[Entrant]) -> None:
        self._jobs = iter(jobs)
        self._seeding = {entrant.name: place for place, entrant in enumerate(entrants)}
        self._remote = {entrant.name for entrant in entrants if entrant.remote}
        self.local: deque[Job] = deque()
        # Those with a remote seat, which only the listening worker can play.
        self.remote: deque[Job] = deque()
        self.is_all_read = False

    @property
    def is_empty(self) -> bool:
        return self.is_all_read and not (self.local or self.remote)

    def fill(self) -> None:
        while not self.is_all_read and len(self.local) < _WINDOW > len(self.remote):
            window = list(islice(self._jobs, _WINDOW))
            self.is_all_read = len(window) < _WINDOW
            for job in sorted(window, key=self._place):
                (self.remote if self.has_remote_seat(job) else self.local).append(job)

    def has_remote_seat(self, job: Job) -> bool:
        return not self._remote.isdisjoint(job.fixture.bots)

    def _place(self, job: Job) -> tuple[list[int], list[int]]:
        places = sorted([self._seeding[bot] for bot in job.fixture.bots])
        block = max(1, _RESIDENTS // max(1, len(places) - 1))
        return [place // block for place in places[:-1]], places[::-1]
