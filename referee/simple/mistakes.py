"""A mistake in a game's file, told by its line."""

from traceback import walk_tb
from typing import Any

from referee.errors import BrokenGame


def at_line(file: str, line: int | None, text: str) -> BrokenGame:
    return BrokenGame(f"{file}, line {line}: {text}" if line else f"{file}: {text}")


def in_method(file: str, written: type, method: str, text: str) -> BrokenGame:
    return at_line(file, _first_line(file, getattr(written, method)), text)


def raised(file: str, error: BaseException, called: Any = None) -> BrokenGame:
    """At the last line of the file that ran. If none did, at the function that was `called`."""
    frames = walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    return at_line(file, lines[-1] if lines else _first_line(file, called), text)


def _first_line(file: str, function: Any) -> int | None:
    code = getattr(function, "__code__", None)
    return code.co_firstlineno if code and code.co_filename == file else None
