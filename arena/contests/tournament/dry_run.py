"""`arena run --dry-run`: builds and tries every bot, and prints the plan. It stores no match."""

import math
import tempfile
import textwrap
from dataclasses import replace
from pathlib import Path

from arena.cli.console import show, warn
from arena.contests.tournament.run import enter, matches_in_words
from arena.contests.tournament.schedule import Schedule
from arena.execution.cores import core_count
from arena.execution.runner import Runner
from arena.execution.worker.messages import Job
from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.model.settings import Entrant, Settings
from arena.model.text import counted, duration_in_words
from arena.store import StoreWriter
from arena.store.folder import locked
from referee.clock import SECOND, format_time_control
from referee.registry import game_box, load_game

_SPARRING = ("python", "-P", "-m", "arena.contests.tournament.sparring")


def dry_run(settings: Settings, folder: Path, *, fresh: bool = False) -> bool:
    """Returns whether every bot is fit to play."""
    with locked(folder), StoreWriter.rehearsal(folder, empty=fresh) as store:
        field, schedule = enter(settings, store)
        faults = _try_bots(field.settings)
        for entrant in settings.entrants:
            if entrant.name in field.left_out:
                show(f"{entrant.name}: left out (see the warning above)")
        for entrant in field.settings.entrants:
            show(_verdict(entrant, field.settings, faults.get(entrant.name, [])))
        _print_plan(field.settings, schedule)
        return not (faults or field.left_out)


def _plays(entrant: Entrant, game: str) -> bool:
    return entrant.games is None or game in entrant.games


def _try_bots(settings: Settings) -> dict[str, list[Played]]:
    """By bot, the trial matches that it forfeited."""
    seats = {game: game_box(game).rules.seats for game in settings.games}
    # No entrant's name can hold a tab.
    partners = [f"sparring\t{number}" for number in range(1, max(seats.values()))]
    launched = [entrant for entrant in settings.entrants if not entrant.remote]
    jobs = [
        Job(Fixture(game, (entrant.name, *partners[: seats[game] - 1]), round=1))
        for entrant in launched
        for game in settings.games
        if _plays(entrant, game)
    ]
    entrants = (*(Entrant(name=name, command=_SPARRING) for name in partners), *launched)
    trial = replace(settings, entrants=entrants, opening=0, parallel=1)
    faults: dict[str, list[Played]] = {}
    with (
        tempfile.TemporaryDirectory() as logs,
        Runner(trial, seed=0, logs=Path(logs), warn=warn) as runner,
    ):
        for finished in runner.play(jobs):
            for played in finished:
                if any(f.seat == 0 and f.reason != "resigned" for f in played.record.forfeits):
                    faults.setdefault(played.fixture.bots[0], []).append(played)
    return faults


def _verdict(entrant: Entrant, settings: Settings, faults: list[Played]) -> str:
    if entrant.remote:
        return f"{entrant.name}: remote, not tried"
    lines = [f"{entrant.name}: {'FAILED' if faults else 'ok'}"]
    if skipped := [game for game in settings.games if not _plays(entrant, game)]:
        lines.append(f"  forfeits {', '.join(skipped)}, which its bot.toml leaves out")
    for played in sorted(faults, key=lambda played: played.fixture.game):
        forfeit = next(forfeit for forfeit in played.record.forfeits if forfeit.seat == 0)
        lines.append(f"  {played.fixture.game}: {forfeit.reason}: {forfeit.detail}")
    if faults and (output := faults[0].output.get(0)):
        lines.append(textwrap.indent(output.rstrip(), "  | ", lambda line: True))
    return "\n".join(lines)


def _print_plan(settings: Settings, schedule: Schedule) -> None:
    # A cluster's size may change, so its bound is for a single worker.
    workers = 1 if settings.scheduler else settings.workers or core_count()
    where = "on a cluster" if settings.scheduler else counted(workers, "worker")
    show(
        f"\n{settings.name}: {settings.pairing}, {counted(settings.rounds, 'round')}, "
        f"time {format_time_control(settings.time)}, {where}"
    )
    on_clocks = matches = 0.0
    for plan in schedule.plans:
        _, fewest, most = schedule.survey([plan])
        show(f"  {plan.game}: {matches_in_words(fewest, most)}")
        if most:
            on_clocks += math.ceil(most / workers) * _longest_match(settings, plan.game)
            matches += math.ceil(most / workers)
    stored, fewest, most = schedule.survey()
    already = f"; {stored:,} already played" if stored else ""
    show(f"{matches_in_words(fewest, most)} to play{already}.")
    if on_clocks == math.inf:
        show("With no clocks, there is no limit to the time that it can take.")
    else:
        starting = matches * 2 * settings.limits.start / SECOND
        show(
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
