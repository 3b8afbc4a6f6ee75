"""Gives each referee a core, among Dask workers that share a machine and know nothing of it."""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from arena.play.cores import core_count, one_by_one, whole_cores


def can_pin() -> bool:
    """A container with a quota sees cores that other containers' referees may have taken."""
    return sys.platform == "linux" and core_count() == len(whole_cores())


@contextmanager
def claimed_core() -> Iterator[tuple[int, ...]]:
    """One core that no other referee holds, or none."""
    with socket.socket(socket.AF_UNIX) as claim:
        cores = one_by_one() if can_pin() else []
        yield next(((core,) for core in cores if _take(claim, core)), ())


def _take(claim: socket.socket, core: int) -> bool:
    # An abstract name is a lock that needs no shared folder, and that dies with its holder.
    try:
        claim.bind(f"\0pyramid-arena-core-{core}")
    except OSError:
        return False
    return True
