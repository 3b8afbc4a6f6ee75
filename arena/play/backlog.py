"""The jobs that no worker has yet, by who can play them, in an order that reuses running bots."""

from collections import deque
from collections.abc import Iterable, Sequence

from arena.model.settings import Entrant
from arena.play.worker.messages import Job

WINDOW = 4096
"""A schedule is read this far ahead, so that its length costs no memory."""
_RESIDENTS = 8
"""Bots that stay running while the others take turns. A worker's pool holds a few more."""


class Backlog:
    def __init__(self) -> None:
        self.launched: deque[Job] = deque()
        self.guests: deque[Job] = deque()
        """With a guest: a bot that is remote or in process, which only the first worker reaches."""
        self.in_process: deque[Job] = deque()
        """These need no worker: a bot in process meets only its like, or built-ins."""
        self.enter(())

    def __len__(self) -> int:
        return len(self.launched) + len(self.guests) + len(self.in_process)

    @property
    def is_full(self) -> bool:
        return max(len(self.launched), len(self.guests), len(self.in_process)) >= WINDOW

    def enter(self, entrants: Sequence[Entrant]) -> None:
        self._seeding = {entrant.name: place for place, entrant in enumerate(entrants)}
        self._guests = {e.name for e in entrants if e.remote or e.make_bot}
        self._callable = {e.name for e in entrants if e.builtin or e.make_bot}

    def add(self, jobs: Iterable[Job]) -> None:
        for job in sorted(jobs, key=self._place):
            self.queue_for(job).append(job)

    def clear(self) -> None:
        for queue in (self.launched, self.guests, self.in_process):
            queue.clear()

    def queue_for(self, job: Job) -> deque[Job]:
        if self._guests.isdisjoint(job.fixture.bots):
            return self.launched
        return self.in_process if self._callable.issuperset(job.fixture.bots) else self.guests

    def _place(self, job: Job) -> tuple[list[int], list[int]]:
        places = sorted([self._seeding[bot] for bot in job.fixture.bots])
        block = max(1, _RESIDENTS // max(1, len(places) - 1))
        return [place // block for place in places[:-1]], places[::-1]
