"""The built-in opponents. They are ordinary bots, and examples to copy."""

from importlib import import_module

from arenabot import Bot

_CLASSES = {"random": "RandomBot", "greedy": "Greedy", "search": "Search"}


def builtin(name: str) -> type[Bot]:
    """The bot called `random`, `greedy` or `search`."""
    bot: type[Bot] = getattr(import_module(f"{__name__}.{name}"), _CLASSES[name])
    return bot
