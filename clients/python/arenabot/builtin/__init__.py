"""The built-in opponents. The first three are ordinary bots, and examples to copy."""

from importlib import import_module

from arenabot import Bot

_CLASSES = {"random": "RandomBot", "greedy": "Greedy", "search": "Search"}

NAMES = (*_CLASSES, *(f"level{number}" for number in range(1, 11)))


def builtin(name: str) -> type[Bot]:
    """The bot with one of these `NAMES`. Only a level loads the native code."""
    module = import_module(f"{__name__}.{name}" if name in _CLASSES else "arenabot.levels.bots")
    bot: type[Bot] = getattr(module, _CLASSES.get(name, name.title()))
    return bot
