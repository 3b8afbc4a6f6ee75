"""The files of games, as the environment variables that carry them to a launched bot.

A sandbox or another machine then needs no path. The referee's messages never carry code, so a
remote bot runs none that its owner has not named.
"""

from base64 import b64decode, b64encode
from collections.abc import Mapping

from referee.game_file import GameFile
from referee.registry import add_game_files, game_files

_PREFIX = "ARENA_GAME_FILE_"


def game_variables() -> dict[str, str]:
    return {
        f"{_PREFIX}{number}": f"{game}:{b64encode(file.source).decode()}"
        for number, (game, file) in enumerate(game_files().items())
    }


def take_game_variables(environment: Mapping[str, str]) -> None:
    for name, value in environment.items():
        if name.startswith(_PREFIX):
            game, _, source = value.partition(":")
            add_game_files({game: GameFile(f"{game}.py", b64decode(source))})
