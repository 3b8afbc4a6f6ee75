"""Keeps builds, checks, pages and the fit off the cores that play timed matches."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from arena.play.cores import core_count, usable_cores, whole_cores

_NICENESS = 7  # a fifth of the share of other work, which still lets it end within its limit
_QUICK_BUILD_SECONDS = 1


class Cores(NamedTuple):
    matches: list[int]
    others: list[int]
    """The same as `matches` if none can be spared."""
    workers: int


def divide_cores(workers: int | None, on_cluster: bool) -> Cores:
    cores, count = usable_cores(), core_count()
    spare = min(max(1, count // 4), count - (workers or 1))
    if on_cluster or spare < 1:
        return Cores(cores, cores, workers or 1)
    others = [core for whole in whole_cores()[-spare:] for core in whole]
    return Cores([core for core in cores if core not in others], others, workers or count - spare)


def run_on(cores: list[int], *, all_threads: bool = True) -> None:
    """Confine this process or this thread, and all that it starts from now on. Only Linux can."""
    if hasattr(os, "sched_setaffinity"):
        for thread in [one.id for one in psutil.Process().threads()] if all_threads else [0]:
            with suppress(ProcessLookupError):
                os.sched_setaffinity(thread, cores)


def give_way_until(done: threading.Event) -> None:
    """Once a build has shown itself slow, have it leave the processor to quicker work."""
    while not done.wait(_QUICK_BUILD_SECONDS):
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error, OSError):
                if done.is_set():
                    return
                process.nice(_NICENESS)
                # Linux may share the processor among sessions first, each by its own niceness.
                if os.getsid(process.pid) == process.pid:
                    Path(f"/proc/{process.pid}/autogroup").write_text(str(_NICENESS))
