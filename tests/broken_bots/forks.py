"""Leaves a child behind in a session of its own."""

import subprocess

from arenabot import Bot, run


class Broken(Bot):
    def prepare(self, match):
        # The number shows in its command even if it is paused before it has become `sleep`.
        subprocess.run(["sh", "-c", 'sleep "$0" &', "617"], start_new_session=True, check=True)

    def act(self, turn):
        return turn.legal_actions[0]


run(Broken)
