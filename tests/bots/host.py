"""Makes small real bots, and runs them as a worker would."""

import asyncio
import json
import socket
import sys
import textwrap
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest
import uvloop

from arena.bots.prepare import prepare
from arena.bots.process.bot import BotProcess
from arena.model.settings import Entrant, Limits

TOKEN = "5ecret-70ken-0123456789"
LIMITS = Limits()
PATIENCE = 60

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def manifest(**keys):
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


def processes_with(word):
    found = psutil.process_iter(["cmdline", "name"])
    named = [p for p in found if word in (p.info["cmdline"] or ())]
    return [p for p in named if "bwrap" not in (p.info["name"] or "")]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


async def printed(bot, text):
    async with asyncio.timeout(PATIENCE):
        while text not in (tail := bot.tail()):
            assert not bot.ended.done(), tail
            await asyncio.sleep(0.02)


@dataclass
class Host:
    folder: Path
    socket_path: Path
    referee: socket.socket

    @property
    def out(self):
        return self.folder / "results"

    @property
    def log(self):
        return self.out / "logs" / "alice.log"

    @property
    def mark(self):
        """On the command line of this test's bots, and of no other process."""
        return f"mark-{self.socket_path.parent.name}"

    def bot(self, code, sandboxed=False, files=None, limits=LIMITS, **keys):
        keys.setdefault("command", ["python", "bot.py", self.mark])
        program = "import os, signal, socket, sys, time\n" + textwrap.dedent(code)
        source = self.folder / "inbox" / "alice"
        write_files(source, {"bot.py": program, "bot.toml": manifest(**keys), **(files or {})})
        entrant = Entrant(name="alice", source=source, submission=sandboxed, stranger=sandboxed)
        return prepare(entrant, self.out, limits)

    @asynccontextmanager
    async def running(self, entrant, limits=LIMITS):
        address = f"unix:{self.socket_path}"
        bot = await BotProcess.start(
            entrant, address=address, token=TOKEN, log=self.log, limits=limits
        )
        try:
            yield bot
        finally:
            await bot.stop()

    def during(self, entrant, scene, limits=LIMITS):
        async def play():
            async with self.running(entrant, limits) as bot, asyncio.timeout(PATIENCE):
                return await scene(bot)

        return uvloop.run(play())

    def run(self, entrant, limits=LIMITS):
        """The bot's ending and the end of its output."""

        async def to_the_end(bot):
            return await bot.ended, bot.tail()

        return self.during(entrant, to_the_end, limits)

    def output(self, entrant, limits=LIMITS):
        ending, tail = self.run(entrant, limits)
        assert ending.status == 0, (ending, tail)
        return tail
