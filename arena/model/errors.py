"""The errors that end in a message instead of a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class ArenaError(Exception):
    """The arena could not do what was asked. The message says why."""


class InputError(ArenaError):
    """The user's input is wrong. The message names the file, the key and the cause. Exit 2."""


class WorkError(ArenaError):
    """The input was fine, but the work could not be finished. Exit 1."""


@contextmanager
def writing(place: object) -> Iterator[None]:
    """Names `place` in the error of a failed write, such as a full disk's, which names no file."""
    try:
        yield
    except OSError as error:
        error.filename = error.filename or str(place)
        raise
