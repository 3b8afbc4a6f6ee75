"""Thinks until there is a file named go in the folder that it is given."""

import sys
import time
from pathlib import Path

from arenabot import Bot, run


class Broken(Bot):
    def act(self, turn):
        folder = Path(sys.argv[1])
        (folder / "thinking").touch()
        while not (folder / "go").exists():
            time.sleep(0.01)
        return turn.random.choice(turn.legal_actions)


run(Broken)
