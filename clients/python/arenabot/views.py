"""Loads a game from what the arena and the referee say of a match."""

import os
from base64 import b64decode, b64encode
from collections.abc import Mapping

from pyramidarena.v1 import referee_pb2 as pb
from referee.options import OptionValue
from referee.registry import add_game_files, game_files, load_view

__all__ = ["Options", "game_variables", "load_view", "read_options"]

Options = tuple[tuple[str, OptionValue], ...]

_VARIABLE = "ARENA_GAME_FILE_"


def read_options(options: Mapping[str, pb.OptionValue]) -> Options:
    return tuple(
        (name, getattr(value, value.WhichOneof("value") or "text"))
        for name, value in sorted(options.items())
    )


def game_variables() -> dict[str, str]:
    """The environment that gives a launched bot the files of this process's games.

    A sandbox or another machine then needs no path. The referee's messages never carry code, so a
    remote bot runs none that its owner has not named.
    """
    return {
        f"{_VARIABLE}{number}": f"{game}:{b64encode(file.source).decode()}"
        for number, (game, file) in enumerate(game_files().items())
    }


def _take_game_files() -> None:
    for name, value in os.environ.items():
        if name.startswith(_VARIABLE):
            from referee.simple.file import GameFile

            game, _, source = value.partition(":")
            add_game_files({game: GameFile(f"{game}.py", b64decode(source))})


_take_game_files()
