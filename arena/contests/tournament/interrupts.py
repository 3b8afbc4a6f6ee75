"""Ctrl-C as a request, so that it never lands in the middle of storing a match."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass
class Interrupts:
    wind_down: bool = False
    stop_now: bool = False

    def note(self, number: int, frame: object) -> None:
        self.stop_now = self.wind_down or number != signal.SIGINT
        self.wind_down = True


@contextmanager
def interrupts() -> Iterator[Interrupts]:
    """The first Ctrl-C asks to wind down. A second, or SIGTERM, asks to stop at once."""
    seen = Interrupts()
    before = {
        number: signal.signal(number, seen.note) for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield seen
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
