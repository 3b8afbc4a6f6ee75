"""Analyses stored matches on all the cores, and keeps each as soon as it is done."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from typing import NamedTuple, Self

from arena.analysis.judging import judge_record
from arena.analysis.mistakes import why_unjudged
from arena.bots.source.version import BUILTIN_REVISIONS
from arena.model.errors import InputError, WorkError
from arena.model.events import Listener, Progress, Warn
from arena.model.text import counted
from arena.play.cores import core_count
from arena.results.store import Store, StoredMatch
from arena.results.store.analyses import Analysis, Judged, keep_analysis, kept_analysis
from arena.results.store.folder import is_locked
from arenabot.native import GAME_IDS
from referee.errors import BrokenGame
from referee.game_file import GameFile
from referee.record import InvalidRecord, Record
from referee.registry import add_game_files, game_files

_ACTIONS_IN_A_PART, _MOST_PARTS = 16, 64


class Unjudged(InputError):
    """A match can't be analysed."""


class _Job(NamedTuple):
    match: StoredMatch
    record: Record
    kept: Analysis | None
    parts: list[Future[list[Judged]]]


class Analyst:
    """Use it as a context manager. Its workers start when they are first needed."""

    def __init__(
        self, store: Store, level: int, on_event: Listener, workers: int | None = None
    ) -> None:
        self._store, self._level, self._on_event = store, level, on_event
        self._workers = workers or core_count()
        self._revision = BUILTIN_REVISIONS["level"]
        self._gives_way = is_locked(store.folder)
        self._pools: dict[bool, Executor] = {}
        self._warned: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)

    def one(self, match: StoredMatch) -> Analysis:
        """Raises `Unjudged`."""
        job = self._start(match)
        for done, part in enumerate(job.parts):
            share = done / len(job.parts)
            self._on_event(Progress(f"Analysed {share:.0%} of the match", done, len(job.parts)))
            part.exception()
        return self._finish(job)

    def each(self, matches: Sequence[StoredMatch]) -> Iterator[tuple[StoredMatch, Analysis]]:
        """In the same order. Those that can't be analysed are passed over with a warning."""
        waiting, jobs = deque(matches), deque[_Job]()
        while waiting or jobs:
            done = len(matches) - len(waiting) - len(jobs)
            text = f"Analysed {done:,} of {counted(len(matches), 'match')}"
            self._on_event(Progress(text, done, len(matches)))
            try:
                while waiting and len(jobs) <= self._workers:
                    jobs.append(self._start(waiting.popleft()))
                job = jobs.popleft()
                yield job.match, self._finish(job)
            except Unjudged as error:
                self._warn(str(error))

    def _start(self, match: StoredMatch) -> _Job:
        record = self._store.record(match)
        if why := why_unjudged(record):
            raise Unjudged(f"matches of {record.game} can't be analysed: {why}")
        kept = kept_analysis(self._store, record, self._level)
        if kept and kept.revision == self._revision:
            return _Job(match, record, kept, [])
        pool = self._pool(record.game in GAME_IDS)
        count = min(1 + len(record.actions) // _ACTIONS_IN_A_PART, _MOST_PARTS)
        parts = [pool.submit(judge_record, record, self._level, n, count) for n in range(count)]
        return _Job(match, record, None, parts)

    def _finish(self, job: _Job) -> Analysis:
        if job.kept:
            return job.kept
        try:
            decisions = sorted(one for part in job.parts for one in part.result())
        except InvalidRecord as error:
            raise Unjudged(f"match {job.match.id} can't be replayed: {error}") from None
        except BrokenGame as error:
            raise Unjudged(f"the rules of {job.match.game} failed in the search: {error}") from None
        except BrokenExecutor:
            raise WorkError(f"the process that analysed match {job.match.id} died") from None
        analysis = Analysis(self._level, self._revision, decisions)
        try:
            keep_analysis(self._store, job.record, analysis)
        except WorkError as error:
            self._warn(str(error))
        return analysis

    def _warn(self, text: str) -> None:
        if text not in self._warned:
            self._warned.add(text)
            self._on_event(Warn(text))

    def _pool(self, is_native: bool) -> Executor:
        """Threads start sooner, and the engine lets them run at once. Rules in Python don't.

        During a run, bots on the clock come first, and only a process can give way to them.
        """
        in_threads = is_native and not self._gives_way
        if in_threads not in self._pools:
            spawn, told = multiprocessing.get_context("spawn"), (self._gives_way, game_files())
            self._pools[in_threads] = (
                ThreadPoolExecutor(self._workers)
                if in_threads
                else ProcessPoolExecutor(self._workers, spawn, _start_process, told)
            )
        return self._pools[in_threads]


def _start_process(gives_way: bool, files: Mapping[str, GameFile]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # what a game's file prints is not a result
    threading.Thread(target=_exit_when_abandoned, daemon=True).start()
    add_game_files(files)
    if gives_way:
        os.nice(10)


def _exit_when_abandoned() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
