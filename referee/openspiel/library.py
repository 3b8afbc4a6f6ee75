"""Which of OpenSpiel's games the arena can play, and why not the others."""

from functools import cache
from typing import Any

import pyspiel

from referee.box import GameBox
from referee.openspiel.parameters import parameters_of
from referee.openspiel.rules import SpielRules, SpielView
from referee.openspiel.traits import Unplayable, refusal
from referee.options import suggest


@cache
def _types() -> dict[str, Any]:
    return {kind.short_name: kind for kind in pyspiel.registered_games()}


def names() -> list[str]:
    """Of all its games, playable or not."""
    return sorted(_types())


@cache
def box_of(game_id: str, name: str) -> GameBox:
    """Raises `Unplayable`, with the reason."""
    if name not in _types():
        raise Unplayable(f"OpenSpiel has no such game; {_nearest(name)}")
    kind = _types()[name]
    if not kind.default_loadable:
        raise Unplayable("it is built from another game or from a file")
    game = pyspiel.load_game(name)
    if why := refusal(game):
        raise Unplayable(why)
    members = {"id": game_id, "seats": game.num_players(), "offered_options": parameters_of(game)}
    return GameBox(
        title=kind.long_name,
        designer="",
        summary="A game of OpenSpiel.",
        rules=type("Rules", (SpielRules,), members | {"name": name}),
        view=SpielView,
        page=_PAGE.format(title=kind.long_name, name=name),
    )


def _nearest(name: str) -> str:
    advice = suggest(name, names())
    return advice if advice.endswith("?") else "`arena games --openspiel` lists them"


_PAGE = """# {title}

This is the game `{name}` of OpenSpiel, whose documentation has its rules.

An action is OpenSpiel's own text for it, with `_` for each run of white space. Where two actions
would be alike, each is its number. The seats are ranked by their returns.
"""
