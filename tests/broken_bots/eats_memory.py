"""Takes more memory than it may, up to a gigabyte."""

import time

from arenabot import Bot, run


class Broken(Bot):
    def act(self, turn):
        self.hoard = [b"x" * 2**24 for _ in range(64)]
        time.sleep(600)


run(Broken)
