"""Opens a ladder, and plays it beside its checks, its ratings and whatever serves its pages."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from arena.bots.prepare import prepare, require_sandbox
from arena.bots.saved import save, saved_entrant
from arena.config.names import name_key
from arena.contests.folder import runner_for
from arena.contests.loop import play_fixtures
from arena.contests.tournament.terms import agreed_terms
from arena.ladder.checks import Checks
from arena.ladder.config import LadderSettings
from arena.ladder.cores import divide_cores, run_on
from arena.ladder.rater import Rater
from arena.ladder.requests import Requests
from arena.ladder.source import LadderSource
from arena.ladder.store import claim, writer
from arena.ladder.store.keys import KeyTable
from arena.ladder.store.uploads import UploadTable
from arena.ladder.web.app import serve_ladder
from arena.model.errors import InputError
from arena.model.events import Listener, Stop, Warn
from arena.model.settings import Entrant
from arena.results.store import StoreWriter
from arena.results.store.folder import locked
from arena.web.server import Address

_FEWEST_CHECKERS = 2  # so that one slow build holds up no other upload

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
    requests = Requests(folder, settings)
    if settings.sandbox:
        require_sandbox()
    else:
        on_event(Warn("there is no sandbox: whoever has a key can run any program as you"))
    with locked(folder), writer(folder) as store:
        house = _enter(settings, store, settings.url or site.url)
        checks = Checks(requests, on_event)
        checks.prepared.update((entrant.name, entrant) for entrant in house)

        cores = divide_cores(settings.workers, on_cluster=bool(settings.scheduler))
        if cores.matches == cores.others and not settings.scheduler and settings.time:
            on_event(Warn("no core is left for builds and pages, so they may cost bots time"))
        run_on(cores.matches)  # the runner shares out the cores that it finds itself on
        settings = replace(settings, workers=cores.workers)
        runner = runner_for(settings, store.tournament.seed, folder, on_event)
        run_on(cores.others)

        ready()
        rater, serve = Rater(), partial(serve_ladder, requests, site.listener, site.names)
        checkers = [checks.work] * max(_FEWEST_CHECKERS, min(len(cores.others), 8))
        with _beside([partial(rater.run, folder), serve, *checkers]) as raise_failures:
            source = LadderSource(store, checks.prepared, rater, runner, raise_failures, on_event)
            play_fixtures(source, store, on_event, runner, stop)


def _enter(settings: LadderSettings, store: StoreWriter, url: str) -> Sequence[Entrant]:
    """Check the settings against what is stored, prepare the house bots, and store both."""
    claim(store, to_start=True)
    terms = agreed_terms(settings, store)
    invited = {name_key(name) for name in KeyTable(store).names()}
    for entrant in settings.entrants:
        if name_key(entrant.name) in invited:
            raise InputError(f"the house bot {entrant.name} has an entrant's name; rename it")
    listed = settings.entrants
    if store.is_frozen:
        kept = [e for e in store.entrants() if not e.left_out and name_key(e.name) not in invited]
        listed = tuple(saved_entrant(store.folder, e.name, e.version) for e in kept)
    house = [prepare(entrant, store.folder, settings.limits) for entrant in listed]
    for entrant in house:
        save(entrant, store.folder)
    closes = settings.closes.isoformat() if settings.closes else None
    store.save_tournament(replace(terms, games=list(settings.games), closes=closes))
    UploadTable(store).enter_house_bots(house)
    KeyTable(store).save_url(url)
    return house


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
