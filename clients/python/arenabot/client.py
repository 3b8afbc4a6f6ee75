"""The entry point of a bot's program."""

import gc
import io
import sys
import traceback

from arenabot.bot import Bot
from arenabot.player import Player
from pyramidarena.v1 import referee_pb2 as pb


def run(bot: type[Bot]) -> None:
    """Connect to the referee that ARENA_ADDRESS names, and play until it has no more matches."""
    from arenabot.connection import play  # a bot that plays in process needs no gRPC

    if not (isinstance(bot, type) and issubclass(bot, Bot)):
        raise TypeError("run() takes your subclass of Bot itself, as in run(MyBot)")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # What a bot printed before it hung should be in its log, and no print should fail.
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    # Otherwise the collector walks all that was imported, on the clock.
    gc.freeze()
    player = Player(bot)

    def handle(message: pb.PlayResponse) -> pb.PlayRequest:
        try:
            return player.handle(message)
        except KeyboardInterrupt:
            traceback.print_exc()  # shows where a bot that hangs had got to
            raise

    play(handle, bot.capacity)
