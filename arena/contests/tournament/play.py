"""Plays what a schedule lacks, storing matches in groups as they finish."""

import time
from collections.abc import Iterable

from arena.cli.console import say
from arena.contests.tournament.interrupts import Interrupts
from arena.contests.tournament.live import Live, clear_live, write_live
from arena.contests.tournament.progress import Progress
from arena.contests.tournament.schedule import Schedule
from arena.contests.tournament.tokens import Awaited
from arena.execution.runner import Runner
from arena.execution.worker.messages import Job
from arena.model.results import Played
from arena.model.settings import Settings
from arena.store import StoreWriter

_COMMIT_SECONDS = 0.5


class Play:
    def __init__(
        self,
        settings: Settings,
        store: StoreWriter,
        runner: Runner,
        progress: Progress,
        asked: Interrupts,
    ) -> None:
        self._store = store
        self._runner = runner
        self._progress = progress
        self._asked = asked
        self._unsaved: list[Played] = []
        self._saved_at = 0.0
        self._awaited = Awaited(settings)
        self._winding_down = False

    def through(self, schedule: Schedule) -> None:
        """Returns when all that can be played is stored, or on being interrupted."""
        unfinished: set[str] = set()
        try:
            for stage in schedule.stages(unfinished):
                self._stage(stage)
                if self._asked.wind_down:
                    return
                unfinished.update(lost.job.fixture.game for lost in self._runner.given_up)
        finally:
            clear_live(self._store.folder)

    def _stage(self, jobs: Iterable[Job]) -> None:
        try:
            for finished in self._runner.play(jobs):
                self._unsaved += finished
                if self._asked.stop_now:
                    return
                if self._asked.wind_down and not self._winding_down:
                    self._winding_down = True
                    say("Letting the running matches finish. Press Ctrl-C again to stop at once.")
                    self._runner.wind_down()
                if time.monotonic() - self._saved_at >= _COMMIT_SECONDS:
                    self._save()
                    self._tell()
        finally:
            self._save()

    def _save(self) -> None:
        matches, self._unsaved = self._unsaved, []
        self._store.add(matches)
        self._saved_at = time.monotonic()
        self._progress.advance(len(matches))

    def _tell(self) -> None:
        runner, progress = self._runner, self._progress
        awaited = runner.awaited
        write_live(self._store.folder, Live(progress.done, progress.total, runner.running, awaited))
        self._awaited.tell(awaited)
