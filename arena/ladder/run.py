"""Opens a ladder, and plays it beside its checks, its ratings and whatever serves its pages."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from arena.bots.prepare import require_sandbox
from arena.contests.excuses import excuse
from arena.contests.folder import runner_for
from arena.contests.loop import play_fixtures
from arena.contests.tournament.terms import agreed_terms, save_terms
from arena.ladder.checks import Checks
from arena.ladder.config import LadderSettings
from arena.ladder.cores import divide_cores, run_on
from arena.ladder.disk import patiently
from arena.ladder.house import prepare_house
from arena.ladder.rater import Rater
from arena.ladder.requests import Requests
from arena.ladder.rules import LADDER
from arena.ladder.source import LadderSource
from arena.ladder.store import claim, writer
from arena.ladder.store.terms import TermsTable
from arena.ladder.store.uploads import UploadTable
from arena.ladder.web.app import ladder_application, serve_ladder
from arena.model.events import Event, Listener, Note, Stop, Warn
from arena.model.settings import Entrant
from arena.results.store import StoreWriter
from arena.results.store.folder import locked
from arena.web.server import Address

_VISITORS_A_CORE = 3
"""Games on the Play page. A person thinks for much longer than a bot does."""
_CROWDED = (
    "no core is left for builds and pages, so they may cost bots time, and visitors can't play"
)
_FULL = "the disk of the results or of temporary files is full; it goes on when there is room"

Task = Callable[[threading.Event], None]
"""Runs on a thread of its own until the event is set."""


def run_ladder(
    settings: LadderSettings,
    folder: Path,
    site: Address,
    ready: Callable[[], None],
    on_event: Listener,
    stop: Stop,
) -> None:
    """Returns on `stop`. `ready` is called as the pages go up."""
    requests, on_event = Requests(folder, settings), partial(_if_possible, on_event)
    if settings.sandbox:
        require_sandbox()
    else:
        on_event(Warn("there is no sandbox: whoever has a key can run any program as you"))
    with locked(folder, LADDER), writer(folder) as store:
        house = _enter(settings, store, settings.url or site.url, on_event)
        if why := requests.why_closed(store, time.time()):
            on_event(Note(f"{why} It takes no uploads."))
        cores = divide_cores(settings.workers, on_cluster=bool(settings.scheduler))
        is_crowded = cores.matches == cores.others and settings.time and not settings.scheduler
        if is_crowded:
            on_event(Warn(_CROWDED))
        checks, rater = Checks(requests, len(cores.others), on_event), Rater()
        checks.prepared.update((entrant.name, entrant) for entrant in house)
        visitors = 0 if is_crowded else _VISITORS_A_CORE * len(cores.others)
        app = ladder_application(requests, site.names, house, visitors, on_event)

        def patient(task: Task) -> Task:
            return lambda stopping: patiently(partial(task, stopping), folder, stopping.is_set)

        def play() -> None:
            # The runner shares out the cores that it finds itself on.
            run_on(cores.matches, all_threads=False)
            try:
                playing = replace(settings, workers=cores.workers)
                runner = runner_for(playing, store.tournament.seed, folder, on_event)
            finally:
                run_on(cores.others, all_threads=False)
            source = LadderSource(store, checks.prepared, rater, runner, raise_failures, on_event)
            play_fixtures(source, store, on_event, runner, stop)

        def on_pause(is_paused: bool) -> None:
            on_event(Warn(f"play is paused, since {_FULL}") if is_paused else Note("Play goes on."))

        run_on(cores.others)
        ready()
        serve = partial(serve_ladder, app, site.listener)
        tasks = serve, patient(partial(rater.run, folder)), patient(checks.work)
        with _beside(tasks) as raise_failures:
            patiently(play, folder, lambda: stop.soon, on_pause)


def _enter(
    settings: LadderSettings, store: StoreWriter, url: str, on_event: Listener
) -> Sequence[Entrant]:
    """Check the settings against what is stored, prepare the house bots, and store both."""
    claim(store, to_start=True)
    closes = settings.closes.isoformat() if settings.closes else None
    terms = replace(agreed_terms(settings, store), games=list(settings.games), closes=closes)
    versions, house = prepare_house(settings, store, on_event)
    with store.transaction():
        excuse(store, settings.limits, {entrant.name for entrant in store.entrants()}, on_event)
        save_terms(terms, store, on_event)
        UploadTable(store).enter_house_bots(versions)
        TermsTable(store).save(url, settings.kept)
    return house


def _if_possible(on_event: Listener, event: Event) -> None:
    with suppress(OSError):  # The ladder's own log may lie on the disk that is full.
        on_event(event)


@contextmanager
def _beside(tasks: Sequence[Task]) -> Iterator[Callable[[], None]]:
    """Runs each task meanwhile. What it yields raises the error of any that has failed."""
    stopping = threading.Event()
    with ThreadPoolExecutor(len(tasks)) as threads:
        futures = [threads.submit(task, stopping) for task in tasks]

        def raise_failures() -> None:
            for future in futures:
                if future.done():
                    future.result()

        try:
            yield raise_failures
        finally:
            stopping.set()
    raise_failures()
