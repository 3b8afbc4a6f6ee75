"""The two ways in which a command stops with a message instead of a traceback."""


class InputError(Exception):
    """The user's input is wrong. The message names the file, the key and the cause. Exit 2."""


class WorkError(Exception):
    """The input was fine, but the work could not be finished. Exit 1."""
