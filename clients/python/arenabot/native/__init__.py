"""The rules of the built-in games in C, for a bot that looks ahead. See docs/looking-ahead.md."""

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
