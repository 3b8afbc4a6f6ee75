"""Keeps linear algebra on one core."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_libraries = cache(ThreadpoolController)  # It finds those that are loaded at the first use.


@contextmanager
def one_thread() -> Iterator[None]:
    """BLAS threads spin while they wait for each other.

    On a busy machine that makes a fit several times slower, and takes cores from bots on the clock.
    """
    with _libraries().limit(limits=1, user_api="blas"):
        yield
