"""Has a bug."""

from arenabot import Bot, run


class Broken(Bot):
    def act(self, turn):
        return turn.legal_actions[1 // 0]


run(Broken)
