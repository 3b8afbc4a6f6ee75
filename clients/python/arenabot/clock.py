"""The clock that the referee charges by: the wall clock, or else processor time."""

import os
from time import perf_counter, process_time

_FILE = os.environ.get("ARENA_CLOCK")
_charge = os.open(_FILE, os.O_RDONLY) if _FILE else None

IS_CPU = _charge is not None
now = process_time if IS_CPU else perf_counter
"""Seconds from a fixed moment, as this process spends them."""


def spent_since(arrived: float) -> float:
    """What the open decision has cost. Only the referee sees what our other processes use."""
    spent = now() - arrived
    if _charge is None:
        return spent
    return max(spent, int.from_bytes(os.pread(_charge, 8, 0), "little") / 1e9)
