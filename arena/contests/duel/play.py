"""Plays a duel as a two-bot tournament that stops when the answer is known."""

import time
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from rich.live import Live
from rich.text import Text

from arena.cli.console import err, say, warn
from arena.contests.duel import words
from arena.contests.duel.score import UNASKED, Duel, Ending
from arena.contests.tournament.interrupts import interrupts
from arena.contests.tournament.run import enter, publish
from arena.contests.tournament.tokens import Awaited, announce, remote_tokens
from arena.execution.runner import Runner
from arena.execution.worker.messages import Job
from arena.model.errors import InputError, WorkError
from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.model.settings import Settings
from arena.store import Store, StoreWriter
from arena.store.folder import LOGS, locked, move_aside

_UPDATE_SECONDS = 0.25
_LINE_SECONDS = 5


def play_duel(duel: Duel, settings: Settings, folder: Path, *, fresh: bool = False) -> None:
    """Play until `duel` has an ending, or Ctrl-C. Matches already in `folder` count first."""
    settings = replace(settings, name=f"Duel at {duel.game}: {' v '.join(duel.bots)}")
    with locked(folder):
        if fresh and (aside := move_aside(folder)):
            say(f"The old matches are now in {aside}")
        with StoreWriter.open(folder) as store:
            _refuse_another_event(settings, store)
            field, _ = enter(settings, store)
            _excuse_unfit_bots(deepcopy(duel), store)
            _count_stored(duel, store)
            if not duel.ending:
                say(words.plan(duel))
                _play(duel, field.settings, store)
            publish(store)
            for bot, (match_id, forfeit) in duel.first_forfeit.items():
                if output := store.output(store.find(match_id)).get(forfeit.seat):
                    say(f"The end of {bot}'s output at its first forfeit:\n{output.rstrip()}")


def _count_stored(duel: Duel, store: Store) -> None:
    for match in store.matches(set_aside=False):
        duel.add(Fixture(match.game, match.bots, match.round), store.record(match))


def _excuse_unfit_bots(trial: Duel, store: StoreWriter) -> None:
    """What kept a bot from playing last time may have been mended without changing the bot."""
    forfeits = [
        (match, bot, reason)
        for match in store.matches(set_aside=False)
        for bot, reason in zip(match.bots, match.reasons, strict=True)
        if reason
    ]
    if unfit := {bot for _, bot, reason in forfeits if reason in UNASKED}:
        _count_stored(trial, store)
        if trial.ending is Ending.UNFIT:
            excused = [match for match, bot, _ in forfeits if bot in unfit]
            store.set_aside(excused, "a bot could not play, and the duel was run again")


def _refuse_another_event(settings: Settings, store: Store) -> None:
    if not store.is_new and store.tournament.name != settings.name:
        raise InputError(
            f"{store.folder} holds other matches ({store.tournament.name}); "
            "choose another --out, or pass --fresh to move them aside"
        )


def _play(duel: Duel, settings: Settings, store: StoreWriter) -> None:
    logs = store.folder / LOGS
    logs.mkdir(exist_ok=True)
    tokens = remote_tokens(settings, store.folder)
    runner = Runner(settings, seed=store.tournament.seed, logs=logs, warn=warn, tokens=tokens)
    jobs = (
        Job(fixture, position=duel.bots.index(fixture.bots[0]))
        for fixture in duel.fixtures()
        if store.ranks(fixture) is None
    )
    live = Live(console=err, transient=True, auto_refresh=False)
    said_at, awaited = time.monotonic(), Awaited(settings)
    with interrupts() as asked, runner, live:
        announce(settings, tokens, runner.port)
        for finished in _in_batches(runner.play(jobs)):
            store.add(finished)
            for played in finished:
                duel.add(played.fixture, played.record)
            if duel.ending or asked.wind_down:
                return
            awaited.tell(runner.awaited)
            if runner.given_up:
                raise WorkError(f"a match could not be played: {runner.given_up[0].why}")
            if err.is_terminal:
                live.update(Text(words.status(duel)), refresh=True)
            elif time.monotonic() - said_at >= _LINE_SECONDS:
                said_at = time.monotonic()
                say(words.status(duel))


def _in_batches(reports: Iterator[list[Played]]) -> Iterator[list[Played]]:
    """Fewer and larger lists, since each costs a commit."""
    batch: list[Played] = []
    due = time.monotonic() + _UPDATE_SECONDS
    for finished in reports:
        batch += finished
        if time.monotonic() >= due:
            yield batch
            batch, due = [], time.monotonic() + _UPDATE_SECONDS
    yield batch
