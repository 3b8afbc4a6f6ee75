"""Tries prepared bots in whole matches: one in each seat of each game, against `random`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from arena.check.trial import fault_in
from arena.config.commands import builtin_entrant
from arena.contests.listed import play_listed
from arena.model.events import Listener
from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.model.settings import Entrant, Settings
from arena.play.worker.messages import Job
from referee.record import Forfeit
from referee.registry import load_game


@dataclass
class Failure:
    forfeits: dict[str, Forfeit] = field(default_factory=dict)
    """The first in each game."""
    output: str = ""
    """The end of what the bot had printed at the first of them."""


def try_bots(
    bots: Sequence[Entrant], settings: Settings, on_event: Listener
) -> tuple[dict[str, Failure], list[Played]]:
    """By name, those that failed; and the matches. They play wherever the contest will."""
    seats = {game: settings.rules(game).seats for game in settings.games}
    # No entrant's name can hold a tab.
    partners = [f"sparring\t{number}" for number in range(1, max(seats.values()))]
    jobs = [
        Job(Fixture(game, (*partners[:seat], bot.name, *partners[seat : count - 1]), round=1))
        for bot in bots
        for game, count in seats.items()
        if bot.plays(game)
        for seat in range(count)
    ]
    if not jobs:
        return {}, []
    sparring = [replace(builtin_entrant("random"), name=name) for name in partners]
    trial = replace(settings, entrants=(*sparring, *bots), opening=0, parallel=1)
    failures: dict[str, Failure] = {}
    matches = play_listed(jobs, trial, 0, on_event)
    for played in matches:
        fixture, record = played.fixture, played.record
        seat, name = next(pair for pair in enumerate(fixture.bots) if pair[1] not in partners)
        forfeit = next((forfeit for forfeit in record.forfeits if forfeit.seat == seat), None)
        if fault := fault_in(
            load_game(fixture.game, record.options), record.actions, seat, forfeit
        ):
            failure = failures.setdefault(name, Failure())
            failure.forfeits.setdefault(fixture.game, fault)
            failure.output = failure.output or played.output.get(seat, "")
    return failures, matches
