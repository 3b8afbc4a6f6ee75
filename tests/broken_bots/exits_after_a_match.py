"""Plays properly, but only once."""

import os

from arenabot import Bot, run


class Broken(Bot):
    def act(self, turn):
        return turn.legal_actions[0]

    def finish(self, result):
        os._exit(0)


run(Broken)
