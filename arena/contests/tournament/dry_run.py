"""`arena run --dry-run`: builds and tries every bot, and gives the plan. It stores no match."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from arena.contests.listed import play_listed
from arena.contests.tournament.run import enter, matches_in_words
from arena.contests.tournament.schedule import Schedule
from arena.execution.cores import core_count
from arena.execution.worker.messages import Job
from arena.model.events import Listener
from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.model.settings import BUILTIN_COMMAND, Entrant, Settings
from arena.model.text import counted, duration_in_words
from arena.store import StoreWriter
from arena.store.folder import locked
from referee.clock import SECOND, format_time_control
from referee.registry import game_box, load_game


@dataclass(frozen=True)
class Tried:
    bot: str
    verdict: Literal["ok", "failed", "left out", "not tried"]
    remarks: tuple[str, ...] = ()
    output: str = ""
    """The end of what it had printed at its first failure."""


@dataclass(frozen=True, kw_only=True)
class DryRun:
    passed: bool
    bots: list[Tried]
    reused: int
    fewest_matches: int
    most_matches: int
    plan: list[str]


def dry_run(settings: Settings, folder: Path, fresh: bool, on_event: Listener) -> DryRun:
    with locked(folder), StoreWriter.rehearsal(folder, empty=fresh) as store:
        field, schedule = enter(settings, store, on_event)
        trials = _play_trials(replace(settings, entrants=field.ready), on_event)
        bots = [Tried(name, "left out") for name in field.left_out]
        bots += [_judge(entrant, settings.games, trials) for entrant in field.ready]
        reused, fewest, most = schedule.at_start
        return DryRun(
            passed=all(bot.verdict in ("ok", "not tried") for bot in bots),
            bots=bots,
            reused=reused,
            fewest_matches=fewest,
            most_matches=most,
            plan=list(_plan(settings, schedule)),
        )


def _plays(entrant: Entrant, game: str) -> bool:
    return entrant.games is None or game in entrant.games


def _play_trials(settings: Settings, on_event: Listener) -> list[Played]:
    """A whole match in each seat of each game, against `random`."""
    seats = {game: game_box(game).rules.seats for game in settings.games}
    # No entrant's name can hold a tab.
    partners = [f"sparring\t{number}" for number in range(1, max(seats.values()))]
    tried = [entrant for entrant in settings.entrants if not entrant.remote]
    jobs = [
        Job(Fixture(game, (*partners[:seat], entrant.name, *partners[seat : count - 1]), round=1))
        for entrant in tried
        for game, count in seats.items()
        if _plays(entrant, game)
        for seat in range(count)
    ]
    sparring = [Entrant(name=name, command=(*BUILTIN_COMMAND, "random")) for name in partners]
    trial = replace(settings, entrants=(*sparring, *tried), opening=0, parallel=1)
    return play_listed(jobs, trial, 0, on_event)


def _judge(entrant: Entrant, games: tuple[str, ...], trials: list[Played]) -> Tried:
    if entrant.remote:
        return Tried(entrant.name, "not tried", ("it is remote",))
    faults: dict[str, str] = {}
    output = ""
    for played in trials:
        for forfeit in played.record.forfeits:
            if played.fixture.bots[forfeit.seat] == entrant.name and forfeit.reason != "resigned":
                faults.setdefault(played.fixture.game, f"{forfeit.reason}: {forfeit.detail}")
                output = output or played.output.get(forfeit.seat, "")
    remarks = [f"{game}: {fault}" for game, fault in sorted(faults.items())]
    if skipped := [game for game in games if not _plays(entrant, game)]:
        remarks.insert(0, f"forfeits {', '.join(skipped)}, which its bot.toml leaves out")
    return Tried(entrant.name, "failed" if faults else "ok", tuple(remarks), output)


def _plan(settings: Settings, schedule: Schedule) -> Iterator[str]:
    # A cluster's size may change, so its bound is for a single worker.
    workers = 1 if settings.scheduler else settings.workers or core_count()
    where = "on a cluster" if settings.scheduler else counted(workers, "worker")
    yield (
        f"{settings.name}: {settings.pairing}, {counted(settings.rounds, 'round')}, "
        f"time {format_time_control(settings.time)}, {where}"
    )
    on_clocks = matches = 0.0
    for plan in schedule.plans:
        _, fewest, most = schedule.survey([plan])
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
    control, rules = settings.time, load_game(game, settings.options.get(game))
    if control is None:
        return math.inf
    if control.per_move:
        return rules.most_decisions() * control.start / SECOND
    return (rules.seats * control.start + rules.most_decisions() * control.increment) / SECOND
