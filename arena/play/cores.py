"""How workers share this machine's cores. There is no pinning on macOS."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def usable_cores() -> list[int]:
    if hasattr(os, "sched_getaffinity"):
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))


def core_count() -> int:
    """The cores that can be kept busy: in a container, its quota may be less than it sees."""
    cores = len(usable_cores())
    try:
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        return min(cores, math.ceil(int(quota) / int(period)))
    except (OSError, ValueError):
        return cores


def share_of_cores(worker: int, workers: int) -> tuple[int, ...]:
    """The cores for one worker and its bots. No two workers share one while there are enough."""
    cores = usable_cores()
    if workers >= len(cores):
        return (cores[worker % len(cores)],)
    return tuple(cores[worker * len(cores) // workers : (worker + 1) * len(cores) // workers])


def bots_cores(cores: tuple[int, ...]) -> tuple[int, ...]:
    """The referee keeps the first to itself if it can, since warm caches make it a fifth faster."""
    return cores[1:] or cores


def pin_referee(cores: tuple[int, ...]) -> None:
    _pin(cores[:1])


@contextmanager
def launching_bots(cores: tuple[int, ...]) -> Iterator[None]:
    """Processes that are started inside inherit the bots' cores."""
    _pin(bots_cores(cores))
    try:
        yield
    finally:
        pin_referee(cores)


def _pin(cores: tuple[int, ...]) -> None:
    if cores and hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, cores)
