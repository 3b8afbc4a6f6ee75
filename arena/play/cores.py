"""How workers share this machine's cores. There is no pinning on macOS."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path

import psutil

from arena.play.quota import quotas

_TOPOLOGY = Path("/sys/devices/system/cpu")


def usable_cores() -> list[int]:
    if hasattr(os, "sched_getaffinity"):
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))


def whole_cores() -> list[tuple[int, ...]]:
    """The usable cores, with the hyper-threads of one together, since they slow each other."""
    found = defaultdict(list)
    for core in usable_cores():
        found[_siblings(core)].append(core)
    return list(map(tuple, found.values()))


def _siblings(core: int) -> str | int:
    """The same for all the hyper-threads of a core."""
    try:
        return (_TOPOLOGY / f"cpu{core}/topology/thread_siblings_list").read_text()
    except OSError:  # as on macOS, where only their number matters
        threads = psutil.cpu_count() or 1
        return core * (psutil.cpu_count(logical=False) or threads) // threads


def core_count() -> int:
    """The whole cores that can be kept busy: in a container, its quota may be less than it sees."""
    return min([len(whole_cores()), *(max(1, int(quota.cores)) for quota in quotas())])


def one_by_one() -> list[int]:
    """The usable cores, with each whole core's first hyper-thread before any second one."""
    return [core for cores in zip_longest(*whole_cores()) for core in cores if core is not None]


def share_of_cores(worker: int, workers: int) -> tuple[int, ...]:
    """The cores for one worker and its bots. No two workers share one while there are enough."""
    cores = whole_cores()
    if workers > len(cores):
        threads = one_by_one()
        return (threads[worker % len(threads)],)
    return sum(cores[worker * len(cores) // workers : (worker + 1) * len(cores) // workers], ())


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
