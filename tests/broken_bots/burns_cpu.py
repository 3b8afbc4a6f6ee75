"""Spins off turn, and reports the most processor time that it got between two of its turns."""

import subprocess
import sys

import psutil

from arenabot import Bot, run

spinner = psutil.Process(subprocess.Popen([sys.executable, "-c", "while True: pass"]).pid)


def spun():
    return sum(spinner.cpu_times()[:2])


class Broken(Bot):
    def act(self, turn):
        if len(turn.history) < 2:
            self.before = spun()
            return turn.legal_actions[0]
        raise RuntimeError(f"spun {spun() - self.before:.2f}")


run(Broken)
