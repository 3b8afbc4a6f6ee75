"""Loads a game from what the arena and the referee say of a match."""

import os
from collections.abc import Mapping

from pyramidarena.v1 import referee_pb2 as pb
from referee.game_variables import take_game_variables
from referee.options import OptionValue
from referee.registry import load_view

__all__ = ["Options", "load_view", "read_options"]

Options = tuple[tuple[str, OptionValue], ...]

take_game_variables(os.environ)


def read_options(options: Mapping[str, pb.OptionValue]) -> Options:
    return tuple(
        (name, getattr(value, value.WhichOneof("value") or "text"))
        for name, value in sorted(options.items())
    )
