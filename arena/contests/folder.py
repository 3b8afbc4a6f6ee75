"""What every contest does with its results folder: open it, play in it, and publish it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.contests.tokens import remote_tokens
from arena.model.events import Listener, Note, Warn
from arena.model.settings import Settings
from arena.model.text import counted
from arena.play.cores import core_count
from arena.play.runner import Runner
from arena.play.worker.messages import Setup
from arena.results.leaderboard import Leaderboard, leaderboard_of, write_csv
from arena.results.store import Store, StoreWriter
from arena.results.store.folder import LEADERBOARD, LOGS, locked, move_aside
from referee.registry import game_files


@contextmanager
def opened(folder: Path, fresh: bool, on_event: Listener) -> Iterator[StoreWriter]:
    """As its only writer. `fresh` first moves aside what it holds."""
    Store.kind_in(folder).admit("", folder)
    with locked(folder):
        if fresh and (aside := move_aside(folder)):
            on_event(Note(f"The old matches are now in {aside}"))
        with StoreWriter.open(folder) as store:
            try:
                yield store
            except BaseException:
                # Whatever stopped the run may stop this too, and is the fault to report.
                with suppress(Exception):
                    if store.total() and not (folder / LEADERBOARD).exists():
                        publish(store)
                raise


def runner_for(settings: Settings, seed: int, folder: Path, on_event: Listener) -> Runner:
    """Here the settings are taken apart, so that nothing below needs them."""
    if (settings.workers or 0) > core_count() and not settings.scheduler:
        crowd = f"{settings.workers} workers outnumber the {counted(core_count(), 'core')} here"
        on_event(Warn(f"{crowd}, so bots will lose time to other matches"))
    (folder / LOGS).mkdir(exist_ok=True)
    setup = Setup(
        conditions=settings.conditions(seed),
        games=settings.games,
        game_files={game: file for game, file in game_files().items() if game in settings.games},
        logs=(folder / LOGS).absolute(),
        limits=settings.limits,
        parallel=settings.parallel,
        listening=settings.listening,
        takes_uploads=settings.kind.takes_uploads,
        tokens=remote_tokens([e.name for e in settings.entrants if e.remote], folder),
    )
    return Runner(
        setup,
        on_event,
        workers=settings.workers,
        scheduler=settings.scheduler,
        raise_errors=settings.raise_errors,
    )


def unpublish(store: Store) -> None:
    """Call before changing what counts, so that a kill leaves no wrong `leaderboard.csv`."""
    (store.folder / LEADERBOARD).unlink(missing_ok=True)


def publish(store: Store) -> Leaderboard:
    """Rewrite `leaderboard.csv` from the store."""
    leaderboard = leaderboard_of(store)
    write_csv(leaderboard, store.folder / LEADERBOARD)
    return leaderboard
