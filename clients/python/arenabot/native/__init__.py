"""The built-in games' rules in C, for looking ahead. See docs/guides/looking-ahead.md."""

from arenabot.native.board import Facts, Piece
from arenabot.native.game import GAME_IDS, NativeGame, Playouts, State, load_game
from arenabot.native.library import BadPosition

__all__ = [
    "GAME_IDS",
    "BadPosition",
    "Facts",
    "NativeGame",
    "Piece",
    "Playouts",
    "State",
    "load_game",
]
