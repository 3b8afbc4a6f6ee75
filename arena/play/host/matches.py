"""From a fixture to a match that is ready to begin, in the same way wherever it is played."""

from collections.abc import Sequence
from typing import Any

from arena.model.fixture import Fixture
from arena.model.settings import Conditions, Entrant
from referee.box import View
from referee.clock import parse_time_control
from referee.match import Match
from referee.registry import load_view
from referee.seeds import derive_seed, seat_seed


def view_of(game: str, conditions: Conditions) -> View[Any]:
    return load_view(game, tuple(conditions.options.get(game, {}).items()))


def set_up(
    fixture: Fixture, conditions: Conditions, entrants: Sequence[Entrant], grace: Sequence[int] = ()
) -> tuple[Match, View[Any], list[int]]:
    """The match, what its seats see of it, and their seeds. `entrants` are by seat."""
    seed, opening = conditions.seed, conditions.opening
    view = view_of(fixture.game, conditions)
    # The same opening in every seat order, so that it favours no bot.
    meeting = fixture.game, fixture.stage, fixture.round, sorted(fixture.bots)
    match = Match(
        view.game,
        conditions.time,
        opening=opening,
        opening_seed=derive_seed(seed, "opening", *meeting) if opening else 0,
        luck=_luck(seed, meeting, fixture, entrants) if view.game.has_chance else None,
        grace=grace,
        start=fixture.start,
        parameters=fixture.parameters or [dict(entrant.parameters) for entrant in entrants],
        controls=[parse_time_control(e.time) if e.time else conditions.time for e in entrants],
    )
    return match, view, [seat_seed(seed, fixture.id, seat) for seat in range(len(fixture.bots))]


def _luck(seed: int, meeting: object, fixture: Fixture, entrants: Sequence[Entrant]) -> int:
    """The same in every seat order, unless a bot could then foresee the draws."""
    # A remote bot can't be made to forget the first match, as a new process does.
    apart = fixture.id if any(entrant.remote for entrant in entrants) else ""
    # A stranger may write the draws of a published match into the next version.
    versions = sorted(entrant.version for entrant in entrants if entrant.stranger)
    return derive_seed(seed, "luck", meeting, fixture.start, apart, versions)
