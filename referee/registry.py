"""Finds the installed games, built-in or not, through their entry points."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from referee.box import GameBox
from referee.game import Game
from referee.options import suggest

__all__ = ["UnknownGame", "game_box", "game_ids", "load_game"]


class UnknownGame(ValueError):
    """No installed game has this id, or its plug-in is broken."""


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="pyramid_arena.games")}


def game_ids() -> list[str]:
    """The ids of all installed games, sorted."""
    return sorted(_entry_points())


@cache
def game_box(game_id: str) -> GameBox:
    """The game registered as `game_id`."""
    point = _entry_points().get(game_id)
    if point is None:
        raise UnknownGame(f"unknown game {game_id!r}; {suggest(game_id, game_ids())}")
    try:
        box = point.load()
    except Exception as error:
        raise UnknownGame(f"game {game_id!r} failed to load from {point.value}: {error}") from error
    if not isinstance(box, GameBox) or box.rules.id != game_id:
        raise UnknownGame(f"{point.value} is not a GameBox whose rules have the id {game_id!r}")
    return box


def load_game(game_id: str, options: Mapping[str, object] | None = None) -> Game[Any]:
    """The rules of `game_id`, with these options."""
    return game_box(game_id).rules(options)
