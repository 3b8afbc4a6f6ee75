"""The error that leaves one submission out, and the rest of the tournament alone."""

from arena.errors import InputError


class BotFault(InputError):
    """One bot can't play, through a fault in its own files, its bot.toml or its build."""
