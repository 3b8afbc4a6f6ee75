"""Dies on its second turn."""

import os

from arenabot import Bot, run


class Broken(Bot):
    def act(self, turn):
        if len(turn.history) > 1:
            print("giving up", flush=True)
            os._exit(3)
        return turn.legal_actions[0]


run(Broken)
