"""The entry point of a bot's program."""

import gc
import io
import sys

from arenabot.bot import Bot
from arenabot.connection import play
from arenabot.player import Player


def run(bot: type[Bot]) -> None:
    """Connect to the referee that ARENA_ADDRESS names, and play until it has no more matches."""
    if not (isinstance(bot, type) and issubclass(bot, Bot)):
        raise TypeError("run() takes your subclass of Bot itself, as in run(MyBot)")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # What a bot printed before it hung should be in its log.
        sys.stdout.reconfigure(line_buffering=True)
    # Otherwise the collector walks all that was imported, on the clock.
    gc.freeze()
    play(Player(bot).handle, bot.capacity)
