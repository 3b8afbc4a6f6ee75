"""A bot that shares our terminal, so that a debugger works. A supervisor would take that away."""

import asyncio
import os
import signal
import subprocess
import sys
import termios
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from math import inf
from pathlib import Path

import psutil

from arena.bots.process.launch import bot_launch
from arena.bots.process.supervisor.tree import adopt_orphans
from arena.model.errors import WorkError
from arena.model.settings import Entrant, Limits

_STDIN = 0
_DOUBLE_PRESS_SECONDS = 1


def has_terminal() -> bool:
    """Whether someone's keys, Ctrl-C included, reach this process and its children."""
    try:
        return os.tcgetpgrp(_STDIN) == os.getpgrp()
    except OSError:
        return False


@asynccontextmanager
async def attached(
    entrant: Entrant, address: str, token: str
) -> AsyncIterator[asyncio.subprocess.Process]:
    """Start a prepared entrant. Afterwards, all of this process's descendants are killed.

    SIGTERM, or Ctrl-C twice in quick succession, cancels the task that is inside.
    """
    launch = bot_launch(entrant, address, token, Path(os.devnull), Limits())
    adopt_orphans()
    sys.stdout.flush()
    with _cancelling_on_signals(), _restoring_the_terminal(), _watched(token):
        try:
            process = await asyncio.create_subprocess_exec(
                *launch.command, cwd=launch.directory, env=launch.environment
            )
        except OSError as error:
            raise WorkError(f"{entrant.name}'s command could not be run: {error}") from None
        try:
            yield process
        finally:
            _kill_descendants()
            await process.wait()
            # Any that were forked in the meantime, and those that we have adopted.
            while left := _kill_descendants():
                psutil.wait_procs(left, timeout=1)


@contextmanager
def _watched(token: str) -> Iterator[None]:
    command = [sys.executable, "-P", "-m", "arena.play.host.watchdog"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0, start_new_session=True) as dog:
        assert dog.stdin
        dog.stdin.write(token.encode())
        yield


def _kill_descendants() -> list[psutil.Process]:
    killed = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()
            killed.append(process)
    return killed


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


@contextmanager
def _restoring_the_terminal() -> Iterator[None]:
    """A debugger that is killed at its prompt leaves the echo off."""
    modes = termios.tcgetattr(_STDIN) if has_terminal() else None
    try:
        yield
    finally:
        if modes:
            with suppress(termios.error):
                termios.tcsetattr(_STDIN, termios.TCSANOW, modes)
