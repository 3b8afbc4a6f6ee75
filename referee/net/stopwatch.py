"""The time that bots are charged by. It stands still while the referee works or is held up."""

import time
from collections.abc import Callable

from referee.clock import MILLISECOND, SECOND

TICK = 10 * MILLISECOND
"""The referee wakes this often, so a longer sleep means that it was held up."""

STALL = SECOND
"""Held up this long, it can't say what the bots did with the time, and calls their matches off."""


class Stopwatch:
    """Stop it when the referee starts work, and start it when the referee waits again."""

    def __init__(self, read: Callable[[], int] = time.monotonic_ns) -> None:
        self._read = read
        self._started = read()
        self.now = 0

    def stop(self) -> int:
        """Bring `now` up to date, and return how long the referee was held up, if it was."""
        slept = self._read() - self._started
        held_up = slept - TICK if slept > 2 * TICK else 0
        self.now += slept - held_up
        return held_up

    def start(self) -> None:
        self._started = self._read()
