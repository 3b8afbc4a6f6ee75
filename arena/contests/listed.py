"""A list of jobs, played for their records alone: a dry run's trials, or a single match."""

from pathlib import Path

from arena.contests.folder import runner_for
from arena.contests.loop import Source, play_fixtures
from arena.model.events import Listener, Progress, Stop
from arena.model.results import Played
from arena.model.settings import Settings
from arena.model.temporary import TemporaryFolder
from arena.play.worker.messages import Job
from arena.results.store import StoreWriter


class Listed(Source):
    def __init__(self, jobs: list[Job]) -> None:
        self.played: list[Played] = []
        self._jobs, self._total = jobs, len(jobs)

    def next_jobs(self, wanted: int, unfinished: int) -> list[Job]:
        jobs, self._jobs = self._jobs, []
        self.is_over = not (jobs or unfinished)
        return jobs

    def stored(self, matches: list[Played]) -> Progress:
        self.played += matches
        done = len(self.played)
        return Progress(f"{done:,} of {self._total:,} matches", done, self._total)


def play_listed(jobs: list[Job], settings: Settings, seed: int, on_event: Listener) -> list[Played]:
    """The entrants in `settings` are prepared. Nothing is left on disk."""
    source = Listed(jobs)
    source.entrants = settings.entrants
    with TemporaryFolder() as folder, StoreWriter.open(Path(folder)) as store:
        runner = runner_for(settings, seed, store.folder, on_event)
        play_fixtures(source, store, on_event, runner, Stop())
    return source.played
