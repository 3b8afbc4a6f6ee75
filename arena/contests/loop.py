"""The one loop: it takes jobs from a source, has them played, and commits the records."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable

from arena.contests.folder import unpublish
from arena.contests.live import Live, write_live
from arena.contests.tokens import invitations, waiting_for
from arena.model.errors import WorkError
from arena.model.events import Listener, Note, Progress, Stop
from arena.model.results import Played
from arena.model.settings import Entrant
from arena.model.temporary import keep_in_use
from arena.play.runner import Runner
from arena.play.worker.messages import Job
from arena.results.store import StoreWriter

_COMMIT_SECONDS = 0.25
_WINDING_DOWN = "Letting the running matches finish. Press Ctrl-C again to stop at once."


class Source(ABC):
    """A contest, as the loop sees it: what to play next, and when to stop."""

    entrants: tuple[Entrant, ...] = ()
    """Prepared. Assign a new tuple to add, replace or drop one, but drop none that has a job."""
    is_over: bool = False
    """Ends the loop at once, whatever is still being played."""

    @abstractmethod
    def next_jobs(self, wanted: int, unfinished: int) -> Iterable[Job]:
        """More to play, if there is any now. `wanted` more would keep every worker busy.

        `unfinished` of those given earlier are neither stored nor given up.
        """

    @abstractmethod
    def stored(self, matches: list[Played]) -> Progress:
        """These have just been committed. Called a few times a second, even with none."""

    def start_over(self, held: set[str]) -> bool:
        """The organiser has made a ruling. Returns whether to drop the jobs that no worker has.

        `held` are the ids of the other jobs, which stay; but on True, a withdrawn bot's go too.
        """
        return False

    def gave_up(self, job: Job, why: str) -> None:
        """The host failed to play this, however often it tried."""
        raise WorkError(f"a match could not be played: {why}")


def play_fixtures(
    source: Source, store: StoreWriter, on_event: Listener, runner: Runner, stop: Stop
) -> None:
    """Returns when the source is over, or on `stop`. No process outlives it."""
    unsaved: list[Played] = []
    awaited: list[str] = []
    due, winding_down = 0.0, False
    rulings, saved, is_whole = store.ruling_count(), None, True
    try:
        with runner:
            runner.listen()
            for line in invitations(runner.setup.listening, runner.setup.tokens, runner.port):
                on_event(Note(line))
            while not (source.is_over or stop.now or (winding_down and not runner.unfinished)):
                if stop.soon and not winding_down:
                    winding_down = True
                    runner.wind_down()
                    on_event(Note(_WINDING_DOWN))
                if not (winding_down or runner.backlog.is_full):
                    jobs = list(source.next_jobs(runner.wanted, runner.unfinished + len(unsaved)))
                    if runner.entrants is not source.entrants:
                        runner.enter(source.entrants)
                    runner.backlog.add(jobs)
                unsaved += [] if source.is_over else runner.poll()
                while runner.given_up:
                    is_whole = False
                    source.gave_up(*runner.given_up.pop())
                if time.monotonic() < due and (runner.unfinished or not unsaved):
                    continue
                matches, unsaved = unsaved, []
                _store(matches, source, store, has_ended=False)
                progress, due = source.stored(matches), time.monotonic() + _COMMIT_SECONDS
                if rulings != (rulings := store.ruling_count()) and source.start_over(runner.held):
                    runner.backlog.clear()
                    runner.withdraw(frozenset(e.name for e in store.entrants() if e.withdrawn))
                    progress = source.stored([])
                if saved != (progress.done, progress.total):
                    saved = progress.done, progress.total
                    store.save_run("running", *saved)
                on_event(progress)
                if runner.awaited and runner.awaited != awaited:
                    on_event(Note(waiting_for(runner.awaited, runner.setup.listening)))
                awaited = runner.awaited
                write_live(store.folder, Live(runner.running, awaited))
                keep_in_use()
    finally:
        _store(unsaved, source, store, has_ended=True)
    progress = source.stored(unsaved)
    if (source.is_over and is_whole) or progress.done == progress.total:
        store.save_run("finished", progress.done, progress.done)
    else:
        store.save_run("interrupted", progress.done, progress.total)


def _store(matches: list[Played], source: Source, store: StoreWriter, *, has_ended: bool) -> None:
    for entrant in source.entrants:
        if entrant.snapshot and entrant.snapshot.confirm:
            entrant.snapshot.confirm(has_ended)
    if matches and not store.kind.is_endless:
        unpublish(store)  # a ruling writes it during a run
    store.add(matches)
