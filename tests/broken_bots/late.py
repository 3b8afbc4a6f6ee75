"""Overruns its first decision by a little, and is prompt after that."""

import time

from arenabot import Bot, run


class Broken(Bot):
    def act(self, turn):
        if len(turn.history) < 2:
            time.sleep(turn.time_left + 0.4)  # the referee discounts a pause of the machine
            return "nnn/nnn/nnn"
        return ".../.../..." if turn.game == "pyramid-ball" else turn.legal_actions[0]


run(Broken)
