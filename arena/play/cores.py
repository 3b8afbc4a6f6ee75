"""How workers share this machine's processor."""

import math
import os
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
