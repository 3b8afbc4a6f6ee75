"""What shared luck saves a duel of a dice game, and `search` in games that it has never heard of.

Neither depends on the machine's speed: the seeds are fixed, and the matches have no clock.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import arena
from arena.contests.duel.score import Duel
from arena.contests.duel.sprt import Sprt
from arena.model.fixture import Fixture
from arenabot.builtin.heuristics.base import points
from benchmarks.figure import Figure
from referee.match import Match
from referee.record import Record
from referee.registry import load_view, named_game
from referee.seeds import derive_seed

_CLIMB = Path(__file__).parent.parent / "examples" / "climb.py"
_OF_OPENSPIEL = ("openspiel:connect_four", "openspiel:breakthrough", "openspiel:pig")
_PUSHES_UP_TO = {"pusher": 1, "climber": 0}
"""By bot, the highest roll on which it pushes."""


def measure(duels: int = 30, pairs: int = 15) -> Iterator[Figure]:
    climb = named_game(_CLIMB)
    shared, apart = (
        fmean(_matches_of_a_duel(climb, seed, shares) for seed in range(duels))
        for shares in (True, False)
    )
    detail = f"{shared:,.0f} matches against {apart:,.0f}, the mean of {duels} duels"
    yield Figure("a duel of climb, shared luck ÷ separate luck", shared / apart, 0.8, False, detail)
    for game in (climb, *_OF_OPENSPIEL):
        score = fmean(
            _search_s_points(game, seed, seat) for seed in range(pairs) for seat in (0, 1)
        )
        yield Figure(f"{game}, search against random", score, 0.6, True, f"{2 * pairs} matches")


def _matches_of_a_duel(game: str, seed: int, shares: bool) -> int:
    duel = Duel(game, ("pusher", "climber"), Sprt(0, 20, 0.05, 0.05), most_pairs=5_000)
    for fixture in duel.fixtures():
        duel.add(
            fixture, _play(fixture, derive_seed(seed, fixture.round if shares else fixture.id))
        )
    return duel.matches


def _play(fixture: Fixture, luck: int) -> Record:
    match = Match(load_view(fixture.game).game, None, luck=luck)
    match.begin()
    while seats := match.take_unasked():
        (seat,) = seats
        wants_to_push = match.state.data["roll"] <= _PUSHES_UP_TO[fixture.bots[seat]]
        may_push = "push" in (match.legal_actions(seat) or ())
        match.answer(seat, "push" if wants_to_push and may_push else "climb", 0)
    return match.record(fixture.id, fixture.bots)


def _search_s_points(game: str, seed: int, seat: int) -> float:
    bots = ["random", "search"] if seat else ["search", "random"]
    return points(arena.play_match(game, bots, seed=seed, time="none").ranks, seat)
