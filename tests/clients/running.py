"""Starts a built bot against a referee that the tests speak for."""

import os
import subprocess
import tempfile
from contextlib import contextmanager

from tests.clients import kits
from tests.clients.puppet import PATIENCE, serving
from tests.harness import ended_afterwards


def launched(folder, address, **more):
    environment = os.environ | {"ARENA_ADDRESS": address, "ARENA_TOKEN": "secret"} | more
    command = kits.command_of(folder)
    return ended_afterwards(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True)


def ending(bot):
    log = bot.communicate(timeout=PATIENCE)[1]
    return bot.returncode, log


@contextmanager
def local(folder, **more):
    # pytest's own folders can be too long for a socket.
    with (
        tempfile.TemporaryDirectory() as short,
        serving(f"unix:{short}/socket") as referee,
        launched(folder, referee.address, **more) as bot,
    ):
        yield referee.accept(), bot
