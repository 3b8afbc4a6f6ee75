"""A match between bots that are all in this process needs no server and no event loop."""

from collections.abc import Callable, Sequence
from time import perf_counter_ns

from arena.model.fixture import Fixture
from arena.model.settings import Conditions, Entrant
from arena.play.host.matches import set_up
from arenabot import Bot
from arenabot.builtin import builtin
from arenabot.local import LocalSeat
from referee.match import Sampler
from referee.record import Record


def maker_of(entrant: Entrant) -> Callable[[], Bot] | None:
    """What makes this entrant's bots, if it can play in process."""
    return builtin(entrant.builtin) if entrant.builtin else entrant.make_bot


def play_in_process(
    fixture: Fixture,
    conditions: Conditions,
    entrants: Sequence[Entrant],
    makers: Sequence[Callable[[], Bot]],
    on_error: Callable[[str, Exception], None],
) -> Record:
    """The sequences are by seat. `on_error` gets a bot's name and exception, and may raise it."""
    match, view, seeds = set_up(fixture, conditions, entrants)

    def failed(seat: int, error: Exception) -> None:
        on_error(fixture.bots[seat], error)

    seats = [LocalSeat(make, match, view, n, seeds[n], failed) for n, make in enumerate(makers)]
    samplers = [Sampler(match, seat, seed) for seat, seed in enumerate(seeds)]
    match.begin()
    while asked := match.take_unasked():
        for seat in asked:
            legal = match.legal_actions(seat)
            offered = legal or samplers[seat].sample()
            match.start_clock(seat, perf_counter_ns())
            action = seats[seat].decide(offered, legal is not None)
            if action is None:
                match.drop(seat, "crash", seats[seat].error, perf_counter_ns())
            else:
                match.answer(seat, action, perf_counter_ns())
    record = match.record(fixture.id, fixture.bots)
    for local in seats:
        local.finish(record.ranks, record.scores or ())
    return record
