"""Gives up."""

from arenabot import Bot, run


class Broken(Bot):
    def act(self, turn):
        return "forfeit"


run(Broken)
