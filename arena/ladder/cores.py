"""Keeps builds, checks, pages and the fit off the cores that play timed matches."""

import os
from typing import NamedTuple

import psutil

from arena.play.cores import core_count, usable_cores, whole_cores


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


def run_on(cores: list[int]) -> None:
    """Confine this process, and all that it starts from now on. Only Linux can."""
    if hasattr(os, "sched_setaffinity"):
        for thread in psutil.Process().threads():
            os.sched_setaffinity(thread.id, cores)
