"""Loads a game from what the referee says of a match."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pyramidarena.v1 import referee_pb2 as pb
from referee.box import View
from referee.options import OptionValue
from referee.registry import game_box, load_game

Options = tuple[tuple[str, OptionValue], ...]


def read_options(options: Mapping[str, pb.OptionValue]) -> Options:
    return tuple(
        (name, getattr(value, value.WhichOneof("value") or "text"))
        for name, value in sorted(options.items())
    )


@lru_cache(maxsize=64)
def load_view(game: str, options: Options) -> View[Any]:
    """The game's view, whose `game` is its rules."""
    return game_box(game).view(load_game(game, dict(options)))
