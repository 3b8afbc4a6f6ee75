"""`arena run --dry-run`: builds and tries every bot, and gives the plan. It stores no match."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from arena.check.estimate import seconds_to_play
from arena.check.sparring import Failure, try_bots
from arena.contests.tournament.field import Intake
from arena.contests.tournament.run import enter, matches_in_words
from arena.contests.tournament.schedule import Schedule
from arena.model.events import Listener
from arena.model.settings import Entrant, LeftOut, Settings
from arena.model.text import counted, duration_in_words
from arena.pairing import PAIRINGS
from arena.play.cores import core_count
from arena.results.store import StoreWriter
from arena.results.store.folder import locked
from referee.clock import format_time_control


@dataclass(frozen=True)
class Tried:
    bot: str
    verdict: Literal["ok", "failed", "not tried"]
    remarks: tuple[str, ...] = ()
    output: str = ""
    """The end of what it had printed at its first failure."""


@dataclass(frozen=True, kw_only=True)
class DryRun:
    passed: bool
    bots: list[Tried]
    left_out: list[LeftOut]
    reused: int
    fewest_matches: int
    most_matches: int
    estimated_seconds: float | None
    plan: list[str]


def dry_run(
    settings: Settings, intake: Intake, folder: Path, fresh: bool, on_event: Listener
) -> DryRun:
    with locked(folder), StoreWriter.rehearsal(folder, empty=fresh) as store:
        field, schedule = enter(settings, store, on_event, rehearsal=True, intake=intake)
        began = time.monotonic()
        failures, trials = try_bots(
            [bot for bot in field.ready if not bot.remote], settings, on_event
        )
        took = time.monotonic() - began
        bots = [_judge(bot, settings.games, failures.get(bot.name)) for bot in field.ready]
        bots = [replace(one, remarks=(*one.remarks, *intake.remarks[one.bot])) for one in bots]
        reused, fewest, most = schedule.at_start
        # A knockout seldom needs its extra rounds.
        pairing, surveys = (
            PAIRINGS[settings.pairing],
            {p.game: schedule.survey(p) for p in schedule.plans},
        )
        left = {
            game: one.fewest if pairing.is_bracket else one.most for game, one in surveys.items()
        }
        seconds = None
        if trials and any(left.values()):
            seconds = intake.seconds + seconds_to_play(
                left, trials, took, _workers(settings), pairing.follows_results
            )
        return DryRun(
            passed=not field.report and all(bot.verdict != "failed" for bot in bots),
            bots=bots,
            left_out=list(field.report),
            reused=reused,
            fewest_matches=fewest,
            most_matches=most,
            estimated_seconds=seconds and round(seconds, 1),
            plan=list(_plan(settings, schedule, seconds)),
        )


def _judge(entrant: Entrant, games: tuple[str, ...], failure: Failure | None) -> Tried:
    if entrant.remote:
        return Tried(entrant.name, "not tried", ("it is remote",))
    forfeits = sorted(failure.forfeits.items()) if failure else []
    remarks = [f"{game}: {forfeit.reason}: {forfeit.detail}" for game, forfeit in forfeits]
    if skipped := [game for game in games if not entrant.plays(game)]:
        remarks.insert(0, f"forfeits {', '.join(skipped)}, which its bot.toml leaves out")
    if failure:
        return Tried(entrant.name, "failed", tuple(remarks), failure.output)
    return Tried(entrant.name, "ok", tuple(remarks))


def _workers(settings: Settings) -> int:
    # A cluster's size may change, so its times are for a single worker.
    return 1 if settings.scheduler else settings.workers or core_count()


def _plan(settings: Settings, schedule: Schedule, seconds: float | None) -> Iterator[str]:
    workers = _workers(settings)
    where = "on a cluster" if settings.scheduler else counted(workers, "worker")
    length = counted(settings.rounds, "round")
    if settings.matches:
        length = f"at most {counted(settings.matches, 'match')}"
    yield (
        f"{settings.name}: {settings.pairing}, {length}, "
        f"time {format_time_control(settings.time)}, {where}"
    )
    for plan in schedule.plans:
        _, fewest, most = schedule.survey(plan)
        yield (f"  {plan.game}: {matches_in_words(fewest, most)}")
    stored, fewest, most = schedule.at_start
    already = f"; {stored:,} already played" if stored else ""
    yield (f"{matches_in_words(fewest, most)} to play{already}.")
    if seconds is not None:
        yield f"Going by these trials, it will take about {duration_in_words(seconds)}."
