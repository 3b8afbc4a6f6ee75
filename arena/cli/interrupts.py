"""Ctrl-C as a request, so that it never lands in the middle of storing a match."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from arena.model.events import Stop


@contextmanager
def interrupts(is_playing: Callable[[], bool] = lambda: True) -> Iterator[Stop]:
    """The first Ctrl-C asks to stop soon. A second, or SIGTERM, asks to stop at once."""
    stop = Stop()

    def on_signal(number: int, frame: object) -> None:
        if not is_playing():
            raise KeyboardInterrupt  # a build, say, has nothing to finish
        stop.now, stop.soon = stop.soon or number != signal.SIGINT, True

    before = {
        number: signal.signal(number, on_signal) for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
