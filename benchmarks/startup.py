"""How long the command takes to say anything."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure

_REPEATS = 21
_ARENA = str(Path(sys.executable).with_name("arena"))


def measure() -> Iterator[Figure]:
    theirs = _seconds(sys.executable, "-c", "import click")
    commands = {
        "arena --help": (_ARENA, "--help"),
        "import arena": (sys.executable, "-c", "import arena"),
    }
    for name, command in commands.items():
        ours = _seconds(*command)
        detail = f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms"
        yield Figure(f"{name} ÷ import click", ours / theirs, 3, False, detail)
    with tempfile.TemporaryDirectory() as folder:
        run = [_ARENA, "run", "--game", "ambush", *["--bot", "random"] * 2, "--out", folder]
        subprocess.run([*run, "--rounds", "362"], capture_output=True, check=True)
        short, long = (_to_first_line(run, rounds) for rounds in (1000, 100_000))
    name = "resuming 724 matches, to the first line: --rounds 100000 ÷ --rounds 1000"
    yield Figure(name, long / short, 1.5, False, f"{long:.2f} s against {short:.2f} s")


def _to_first_line(run: list[str], rounds: int) -> float:
    times = []
    for _ in range(5):
        began = time.perf_counter()
        with subprocess.Popen([*run, "--rounds", str(rounds)], stderr=subprocess.PIPE) as process:
            assert process.stderr and b"724 already played" in process.stderr.readline()
            times.append(time.perf_counter() - began)
            process.kill()
    return statistics.median(times)


def _seconds(*command: str) -> float:
    times = []
    for _ in range(_REPEATS):
        began = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - began)
    return statistics.median(times)
