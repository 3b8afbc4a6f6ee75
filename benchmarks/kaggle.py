"""Batched play beside kaggle-environments' connectx, whose random agents run in its process."""

import io
import time
from collections.abc import Iterator
from contextlib import redirect_stdout

from benchmarks.figure import Figure
from benchmarks.stream import BATCHED, moves_a_second

_SECONDS = 4


def measure() -> Iterator[Figure]:
    theirs, ours = _connectx(), moves_a_second("ambush", 200_000, BATCHED)
    detail = f"{ours:,.0f} against {theirs:,.0f} moves/s"
    yield Figure("ambush, batched ÷ kaggle-environments connectx", ours / theirs, 1, True, detail)


def _connectx() -> float:
    with redirect_stdout(io.StringIO()):  # it lists every environment that it loads
        from kaggle_environments import make

    environment = make("connectx")
    began, moves = time.perf_counter(), 0
    while time.perf_counter() - began < _SECONDS:
        environment.reset()
        moves += len(environment.run(["random", "random"])) - 1
    return moves / (time.perf_counter() - began)
