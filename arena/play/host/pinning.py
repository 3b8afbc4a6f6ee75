"""How a worker splits its cores with its bots. Where there is no pinning, as on macOS, it can't."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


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
