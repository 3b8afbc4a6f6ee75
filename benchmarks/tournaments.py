"""Times the real `arena run`, with two `random` bots (or three) and every match stored."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import factorial
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from arena.results.store import Store
from referee.registry import game_box


class Played(NamedTuple):
    seconds: float
    peak_mb: float
    """The most that the runner, the workers and the bots held together, if it was watched."""
    folder: Path

    def records(self) -> Iterator[dict[str, Any]]:
        with Store.open(self.folder) as store:
            yield from map(json.loads, store.exported())

    def moves(self) -> int:
        return sum(len(record["actions"]) for record in self.records())


def command_for(game: str, matches: int, folder: str, flags: Sequence[str]) -> list[str]:
    seats = game_box(game).rules.seats
    rounds = max(1, matches // factorial(seats))
    command = [sys.executable, "-m", "arena", "run", "--game", game, "--out", folder]
    return command + ["--bot", "random"] * seats + ["--seed", "1", "--rounds", str(rounds), *flags]


@contextmanager
def played(game: str, matches: int, *flags: str, watch_memory: bool = False) -> Iterator[Played]:
    with tempfile.TemporaryDirectory() as folder:
        command = command_for(game, matches, folder, flags)
        began, peak = time.perf_counter(), 0
        with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
            while watch_memory and run.poll() is None:
                peak = max(peak, _memory(run))
                time.sleep(0.1)
        seconds = time.perf_counter() - began
        if run.returncode:
            raise subprocess.CalledProcessError(run.returncode, command)
        yield Played(seconds, peak / 2**20, Path(folder))


def _memory(root: psutil.Process) -> int:
    with suppress(psutil.Error):
        return sum(each.memory_info().rss for each in (root, *root.children(recursive=True)))
    return 0
