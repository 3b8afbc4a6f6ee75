"""Never answers."""

import time

from arenabot import Bot, run


class Broken(Bot):
    def act(self, turn):
        time.sleep(600)


run(Broken)
