"""From a fixture to a match that is ready to begin, in the same way wherever it is played."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from arena.model.fixture import Fixture
from arena.model.settings import Conditions, Entrant
from referee.box import View
from referee.clock import parse_time_control
from referee.match import Match
from referee.options import OptionValue
from referee.registry import game_box, load_game
from referee.seeds import derive_seed, seat_seed


@lru_cache(maxsize=64)
def view_of(game: str, *options: tuple[str, OptionValue]) -> View[Any]:
    return game_box(game).view(load_game(game, dict(options)))


def set_up(
    fixture: Fixture, conditions: Conditions, entrants: Sequence[Entrant], grace: Sequence[int] = ()
) -> tuple[Match, View[Any], list[int]]:
    """The match, what its seats see of it, and their seeds. `entrants` are by seat."""
    seed, opening = conditions.seed, conditions.opening
    view = view_of(fixture.game, *conditions.options.get(fixture.game, {}).items())
    # The same opening in every seat order, so that it favours no bot.
    meeting = fixture.game, fixture.stage, fixture.round, sorted(fixture.bots)
    match = Match(
        view.game,
        conditions.time,
        opening=opening,
        opening_seed=derive_seed(seed, "opening", *meeting) if opening else 0,
        grace=grace,
        start=fixture.start,
        parameters=fixture.parameters or [dict(entrant.parameters) for entrant in entrants],
        controls=[parse_time_control(e.time) if e.time else conditions.time for e in entrants],
    )
    return match, view, [seat_seed(seed, fixture.id, seat) for seat in range(len(fixture.bots))]
