"""Plays off the board."""

from arenabot import Bot, run


class Broken(Bot):
    def act(self, turn):
        return "S@z9\x1b[2J"


run(Broken)
