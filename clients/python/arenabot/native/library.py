"""Loads the compiled rules, and turns their errors into exceptions.

The numbers and sizes here are those of `pyramid_rules.h`.
"""

import ctypes
from operator import index
from pathlib import Path

from referee.game import IllegalAction, MalformedAction

STATE_BYTES = 216
MOST_ACTIONS, MOST_CHILDREN, MOST_PIECES = 576, 288, 96
LONGEST_POSITION, LONGEST_ACTION = 384, 32
SEES_ALL = -1
UNKNOWN_GAME, MALFORMED_ACTION, TOO_MANY_ACTIONS, OUT_OF_RANGE = -1, -5, -11, -12


class BadPosition(ValueError):
    """A text is not a position that a match can reach."""


def load(path: Path) -> ctypes.CDLL:
    if not path.exists():
        raise ImportError(f"{path} has not been built; install pyramid-arena again")
    return ctypes.CDLL(str(path))


c = load(Path(__file__).with_name("libpyramid_rules.so"))
c.pr_error_text.restype = c.pr_game_id.restype = ctypes.c_char_p
c.pr_hash.restype = ctypes.c_uint64
c.pr_perft.restype = ctypes.c_int64


def failure(error: int, subject: str | None = None) -> ValueError:
    """The exception for a `pr_error`. `subject` is the text that was refused."""
    message = c.pr_error_text(error).decode()
    if subject is not None:
        message = f"{subject[:LONGEST_POSITION]!a}: {message}"
    if error > MALFORMED_ACTION:
        return BadPosition(message)
    if error == MALFORMED_ACTION:
        return MalformedAction(message)
    return IllegalAction(message) if error > TOO_MANY_ACTIONS else ValueError(message)


def checked(result: int, subject: str | None = None) -> int:
    if result < 0:
        raise failure(result, subject)
    return result


def int32(number: int) -> int:
    """ctypes would silently drop the upper bits."""
    if not -(2**31) <= (number := index(number)) < 2**31:
        raise failure(OUT_OF_RANGE)
    return number


def encoded(text: str) -> tuple[bytes, int]:
    """A text and its length, as the library takes them. It refuses one that was cut short."""
    data = str.encode(text[: LONGEST_POSITION + 1], "ascii", "backslashreplace")
    return data, len(data)
