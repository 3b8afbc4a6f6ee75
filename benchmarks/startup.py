"""How long the command takes to say anything."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure

_REPEATS = 21


def measure() -> Iterator[Figure]:
    theirs = _seconds(sys.executable, "-c", "import click")
    ours = _seconds(str(Path(sys.executable).with_name("arena")), "--help")
    detail = f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms"
    yield Figure("arena --help ÷ import click", ours / theirs, 3, False, detail)


def _seconds(*command: str) -> float:
    times = []
    for _ in range(_REPEATS):
        began = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - began)
    return statistics.median(times)
