"""Lends our terminal to a bot, so that a debugger works."""

import asyncio
import os
import signal
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf

_STDIN = 0
_DOUBLE_PRESS_SECONDS = 1


def has_terminal() -> bool:
    """Whether someone's keys, Ctrl-C included, reach this process and its children."""
    try:
        return os.tcgetpgrp(_STDIN) == os.getpgrp()
    except OSError:
        return False


@contextmanager
def lent_terminal() -> Iterator[tuple[int, ...]]:
    """Copies of the three standard streams. SIGTERM, or Ctrl-C twice, cancels the task inside."""
    modes = termios.tcgetattr(_STDIN) if has_terminal() else None
    streams = tuple(map(os.dup, range(3)))
    try:
        with _cancelling_on_signals():
            yield streams
    finally:
        for stream in streams:
            os.close(stream)
        if modes:  # A debugger that is killed at its prompt leaves the echo off.
            with suppress(termios.error):
                termios.tcsetattr(_STDIN, termios.TCSANOW, modes)


@contextmanager
def _cancelling_on_signals() -> Iterator[None]:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    pressed = -inf

    def on_signal(number: int) -> None:
        nonlocal pressed
        # One Ctrl-C is the bot's own business: a debugger takes it as "stop here".
        again = time.monotonic() - pressed < _DOUBLE_PRESS_SECONDS
        if number == signal.SIGINT and has_terminal() and not again:
            pressed = time.monotonic()
        elif not task.cancelling():
            task.cancel()

    numbers = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
    for number in numbers:
        loop.add_signal_handler(number, on_signal, number)
    try:
        yield
    finally:
        for number in numbers:
            loop.remove_signal_handler(number)
