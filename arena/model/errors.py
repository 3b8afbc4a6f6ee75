"""The errors that end in a message instead of a traceback."""


class ArenaError(Exception):
    """The arena could not do what was asked. The message says why."""


class InputError(ArenaError):
    """The user's input is wrong. The message names the file, the key and the cause. Exit 2."""


class WorkError(ArenaError):
    """The input was fine, but the work could not be finished. Exit 1."""
