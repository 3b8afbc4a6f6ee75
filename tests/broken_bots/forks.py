"""Leaves a child behind in a session of its own."""

import subprocess

from arenabot import Bot, run


class Broken(Bot):
    def prepare(self, match):
        subprocess.run(["sh", "-c", "sleep 617 &"], start_new_session=True, check=True)

    def act(self, turn):
        return turn.legal_actions[0]


run(Broken)
