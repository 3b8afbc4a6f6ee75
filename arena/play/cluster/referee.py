"""On a Dask worker: a worker process that stays from task to task, so that its bots are reused."""

import fcntl
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from multiprocessing.connection import wait
from pathlib import Path
from typing import NamedTuple

from arena.model.results import Played
from arena.model.text import file_name
from arena.play.channel import WorkerProcess
from arena.play.cluster.cores import can_pin, claimed_core
from arena.play.cores import whole_cores
from arena.play.worker.messages import CalledOff, Entrants, Job, Order, Report, Setup, Up

LEASE_SECONDS = 10
"""With no task for this long, `arena run` is taken to have died."""
_TASK_SECONDS = 0.5
_EXIT_SECONDS = 3


class Reply(NamedTuple):
    """What has happened since the last task."""

    reports: list[Report]
    logs: dict[str, bytes]
    """By entrant, what it has printed."""
    is_busy: bool = False
    is_over: bool = False


class Referee:
    def __init__(self, setup: Setup, folder: Path) -> None:
        self._parallel = setup.parallel
        self._bots: set[str] = set()
        with ExitStack() as held:
            logs = tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True)
            self._logs = Path(held.enter_context(logs))
            cores = held.enter_context(claimed_core())
            self._process = WorkerProcess(replace(setup, logs=self._logs, cores=cores))
            self._held = held.pop_all()
        self.is_crowded = can_pin() and cores not in [whole[:1] for whole in whole_cores()]
        self._is_up = False
        self._unfinished = 0
        self._batch, self._reply = -1, Reply([], {})
        self._asked_at = time.monotonic()
        self._lock = threading.RLock()
        self._closed = threading.Event()

    def play(self, batch: int, orders: Sequence[Order]) -> Reply:
        """A batch that Dask runs again gets the same reply, and is not played again."""
        self._asked_at = time.monotonic()
        with self._lock:
            if batch > self._batch and not self._closed.is_set():
                self._batch, self._reply = batch, self._play(orders)
            return self._reply

    def close(self) -> Reply:
        """Stop the bots. The reply has the end of their logs."""
        with self._lock:
            if not self._closed.is_set():
                with self._held:
                    self._process.close(_EXIT_SECONDS)
                    self._reply = Reply([], self._take_logs(), is_over=True)
                self._closed.set()
            return self._reply

    def close_when_abandoned(self) -> None:
        """Returns once it is closed, for whatever reason."""
        while not self._closed.wait(1):
            if time.monotonic() - self._asked_at > LEASE_SECONDS:
                self._process.kill()  # first, as a task may be stuck writing to it
                self.close()

    def _play(self, orders: Sequence[Order]) -> Reply:
        if orders:
            self._process.send(orders)
        for order in orders:
            self._unfinished += isinstance(order, Job)
            if isinstance(order, Entrants):
                self._bots.update(entrant.name for entrant in order.entrants)
        before, reports = self._unfinished, []
        deadline = time.monotonic() + _TASK_SECONDS
        while (more := self._process.receive()) is not None:
            reports += more
            self._is_up |= any(isinstance(report, Up) for report in more)
            self._unfinished -= sum(isinstance(report, Played | CalledOff) for report in more)
            is_busy = self._unfinished > 0 or not self._is_up
            runs_low = self._unfinished < before and self._unfinished <= self._parallel
            left = deadline - time.monotonic()
            patience = left if is_busy and not runs_low else 0
            if left <= 0 or not wait([self._process.fileno()], patience):
                return Reply(reports, self._take_logs(), is_busy)
        return self.close()._replace(reports=reports)

    def _take_logs(self) -> dict[str, bytes]:
        logs = {}
        for bot in self._bots:
            with suppress(OSError), (self._logs / f"{file_name(bot)}.log").open("r+b") as log:
                fcntl.flock(log, fcntl.LOCK_EX)  # as its supervisor does, to append
                if output := log.read():
                    logs[bot] = output
                    log.truncate(0)
        return logs
