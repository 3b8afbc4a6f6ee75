"""`arena run --dry-run`: builds and tries every bot, and gives the plan. It stores no match."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from arena.check.sparring import Failure, try_bots
from arena.contests.tournament.field import Intake
from arena.contests.tournament.run import enter, matches_in_words
from arena.contests.tournament.schedule import Schedule
from arena.model.events import Listener
from arena.model.settings import Entrant, LeftOut, Settings
from arena.model.text import counted, duration_in_words
from arena.play.cores import core_count
from arena.results.store import StoreWriter
from arena.results.store.folder import locked
from referee.clock import SECOND, TimeControl, format_time_control, parse_time_control
from referee.registry import load_game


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
    plan: list[str]


def dry_run(
    settings: Settings, intake: Intake, folder: Path, fresh: bool, on_event: Listener
) -> DryRun:
    with locked(folder), StoreWriter.rehearsal(folder, empty=fresh) as store:
        field, schedule = enter(settings, store, on_event, rehearsal=True, intake=intake)
        failures = try_bots([bot for bot in field.ready if not bot.remote], settings, on_event)
        bots = [_judge(bot, settings.games, failures.get(bot.name)) for bot in field.ready]
        reused, fewest, most = schedule.at_start
        return DryRun(
            passed=not field.report and all(bot.verdict != "failed" for bot in bots),
            bots=bots,
            left_out=list(field.report),
            reused=reused,
            fewest_matches=fewest,
            most_matches=most,
            plan=list(_plan(settings, schedule)),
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


def _plan(settings: Settings, schedule: Schedule) -> Iterator[str]:
    # A cluster's size may change, so its bound is for a single worker.
    workers = 1 if settings.scheduler else settings.workers or core_count()
    where = "on a cluster" if settings.scheduler else counted(workers, "worker")
    length = counted(settings.rounds, "round")
    if settings.matches:
        length = f"at most {counted(settings.matches, 'match')}"
    yield (
        f"{settings.name}: {settings.pairing}, {length}, "
        f"time {format_time_control(settings.time)}, {where}"
    )
    on_clocks = matches = 0.0
    for plan in schedule.plans:
        _, fewest, most = schedule.survey(plan)
        yield (f"  {plan.game}: {matches_in_words(fewest, most)}")
        if most:
            on_clocks += math.ceil(most / workers) * _longest_match(settings, plan.game)
            matches += math.ceil(most / workers)
    stored, fewest, most = schedule.at_start
    already = f"; {stored:,} already played" if stored else ""
    yield (f"{matches_in_words(fewest, most)} to play{already}.")
    if on_clocks == math.inf:
        yield ("With no clocks, there is no limit to the time that it can take.")
    else:
        starting = matches * 2 * settings.limits.start / SECOND
        yield (
            f"It can take at most {duration_in_words(on_clocks)} on the clocks, or "
            f"{duration_in_words(on_clocks + starting)} if every start is as slow as is allowed."
        )


def _longest_match(settings: Settings, game: str) -> float:
    rules = load_game(game, settings.options.get(game))

    def with_clock(control: TimeControl | None) -> float:
        if control is None:
            return math.inf
        if control.per_move:
            return rules.most_decisions() * control.start / SECOND
        return (rules.seats * control.start + rules.most_decisions() * control.increment) / SECOND

    own = {parse_time_control(entrant.time) for entrant in settings.entrants if entrant.time}
    return max(map(with_clock, {settings.time, *own}))
