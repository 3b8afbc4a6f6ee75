"""The steps of a run, in order."""

from pathlib import Path
from typing import NamedTuple

from arena.cli.console import say, warn
from arena.contests.tournament.field import Field, prepare_field
from arena.contests.tournament.interrupts import interrupts
from arena.contests.tournament.play import Play
from arena.contests.tournament.progress import Progress
from arena.contests.tournament.schedule import Schedule
from arena.contests.tournament.terms import agreed_terms
from arena.contests.tournament.tokens import announce, remote_tokens
from arena.execution.cores import core_count
from arena.execution.runner import Runner
from arena.leaderboard import Leaderboard, leaderboard_of, write_csv
from arena.model.settings import Settings
from arena.model.text import counted
from arena.store import Store, StoreWriter
from arena.store.folder import LEADERBOARD, LOGS, locked, move_aside


class Outcome(NamedTuple):
    leaderboard: Leaderboard
    interrupted: bool
    unplayed: int
    """Matches that the host failed to play, however often it tried."""
    left_out: list[str]
    forfeits: list[str]
    """A line for each bot that forfeited."""


def run_tournament(settings: Settings, folder: Path, *, fresh: bool = False) -> Outcome:
    """Play the tournament in `folder`, or what is missing of it."""
    with locked(folder):
        if fresh and (aside := move_aside(folder)):
            say(f"The old tournament is now in {aside}")
        with StoreWriter.open(folder) as store:
            field, schedule = enter(settings, store)
            interrupted, unplayed = _play(field.settings, schedule, store)
            leaderboard = publish(store)
            return Outcome(leaderboard, interrupted, unplayed, [*field.left_out], _forfeits(store))


def publish(store: Store) -> Leaderboard:
    """Rewrite `leaderboard.csv` from the store."""
    leaderboard = leaderboard_of(store)
    write_csv(leaderboard, store.folder / LEADERBOARD)
    return leaderboard


def enter(settings: Settings, store: StoreWriter) -> tuple[Field, Schedule]:
    """Check the settings against what is stored, prepare the bots, and store both."""
    store.forget_if_unplayed()
    terms = agreed_terms(settings, store)
    warn_of_crowding(settings)
    stored = store.entrants()
    names = {entrant.name for entrant in settings.entrants}
    withdrawn = {entrant.name for entrant in stored if entrant.withdrawn is not None}
    for name in sorted(withdrawn & names):
        say(f"{name} is withdrawn, and plays no more.")
    field = prepare_field(settings, store.folder, withdrawn)
    schedule = Schedule(field, store)
    for name in sorted({entrant.name for entrant in stored} - names - withdrawn):
        warn(f"{name} is no longer entered, but its matches count until you `arena withdraw` it")

    versions = {entrant.name: entrant.version for entrant in stored}
    versions |= {name: version for name, version in field.left_out.items() if name in versions}
    versions |= {entrant.name: entrant.version for entrant in field.settings.entrants}
    store.save_tournament(terms)
    plan = schedule.plans[0]
    seeded = [(name, versions[name]) for name in plan.bots if name in versions]
    for name, matches in store.enter(seeded, left_out=plan.withdrawn).items():
        say(f"{name} has changed: {counted(matches, 'match')} set aside.")
    return field, schedule


def warn_of_crowding(settings: Settings) -> None:
    if settings.workers and settings.workers > core_count() and not settings.scheduler:
        warn(
            f"{settings.workers} workers outnumber the {counted(core_count(), 'core')} here, "
            "so bots will lose time to other matches"
        )


def matches_in_words(fewest: int, most: int) -> str:
    return counted(most, "match") if fewest == most else f"{fewest:,} to {most:,} matches"


def _play(settings: Settings, schedule: Schedule, store: StoreWriter) -> tuple[bool, int]:
    stored, fewest, most = schedule.survey()
    if (store.folder / LEADERBOARD).exists() and most:
        publish(store)  # it may show matches that have just been set aside
    already = f"; {stored:,} already played" if stored else ""
    field = f"{counted(len(settings.entrants), 'bot')}, {counted(len(settings.games), 'game')}"
    say(f"Playing {matches_in_words(fewest, most)} ({field}, {settings.pairing}){already}.")
    tokens = remote_tokens(settings, store.folder)
    logs = store.folder / LOGS
    logs.mkdir(exist_ok=True)
    runner = Runner(settings, seed=store.tournament.seed, logs=logs, warn=warn, tokens=tokens)
    with interrupts() as asked, runner, Progress(stored, stored + most) as progress:
        announce(settings, tokens, runner.port)
        Play(settings, store, runner, progress, asked).through(schedule)
    return asked.wind_down, len(runner.given_up)


def _forfeits(store: Store) -> list[str]:
    lines = []
    for bot, reason, matches, example in store.forfeits():
        seat = example.bots.index(bot)
        detail = next(f.detail for f in store.record(example).forfeits if f.seat == seat)
        lines.append(
            f"{bot} forfeited {counted(matches, 'match')} ({reason}), as in {example.id}: {detail}"
        )
    return lines
