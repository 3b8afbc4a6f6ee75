"""What keeping logs by match costs a bot that prints at every decision."""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure

_ROUNDS = 500
_BOT = """
from arenabot import Bot, run

class Mine(Bot):
    def act(self, turn):
        {line}
        return turn.random.choice(turn.legal_actions)

run(Mine)
"""


def measure() -> Iterator[Figure]:
    silent, printing = _seconds("pass"), _seconds('print("depth 4, value 0.25")')
    detail = f"{printing:.1f} s against {silent:.1f} s of processor time, {2 * _ROUNDS:,} matches"
    yield Figure(
        "a run with a bot that always prints ÷ silent", printing / silent, 2, False, detail
    )


def _seconds(line: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bot.py").write_text(_BOT.format(line=line))
        command = [sys.executable, "-m", "arena", "run", "--game", "ambush", "--workers", "1"]
        command += ["--bot", "bot.py", "--bot", "random", "--seed", "1", "--rounds", str(_ROUNDS)]
        before = _children_time()
        subprocess.run(command, cwd=folder, capture_output=True, check=True)
        return _children_time() - before


def _children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
