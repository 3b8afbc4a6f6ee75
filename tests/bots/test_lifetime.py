"""No bot process outlives its worker, however either of them ends."""

import os
import pickle
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import psutil
import pytest

from tests.bots.host import linux_only, printed, processes_with, wait_until

pytestmark = linux_only

DAEMONISES = """
    if os.fork() == 0:
        os.setsid()
        if os.fork() == 0:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            print("daemonised")
            time.sleep(99)
        os._exit(0)
    os.wait()
"""

WORKER = """
import asyncio, os, pickle, signal, sys, time
from arena.bots.prepare import prepare
from arena.bots.process.bot import BotProcess
from arena.model.settings import Limits

async def main(entrant, address, out):
    if not entrant.version:
        prepare(entrant, out, Limits())
    log = out / "logs" / "alice.log"
    bot = await BotProcess.start(entrant, address=address, token="token", log=log, limits=Limits())
    while "daemonised" not in bot.tail():
        await asyncio.sleep(0.02)
    bot.pause()
    signal.signal(signal.SIGINT, lambda *_: os.write(1, b"interrupted\\n"))
    print("ready", flush=True)
    time.sleep(99)

asyncio.run(main(*pickle.load(sys.stdin.buffer)))
"""


@contextmanager
def worker_with(host, entrant):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", WORKER], start_new_session=True, **pipes
    ) as worker:
        try:
            pickle.dump((entrant, f"unix:{host.socket_path}", host.out), worker.stdin)
            worker.stdin.close()
            yield worker
        finally:
            worker.kill()


def test_stop_kills_a_daemonised_child(host, sandboxed):
    async def scene(bot):
        await printed(bot, "daemonised")
        assert len(processes_with(host.mark)) >= 2

    host.during(host.bot(DAEMONISES + "    time.sleep(99)", sandboxed), scene)
    assert processes_with(host.mark) == []


def test_a_bot_that_exits_leaves_no_daemon(host, sandboxed):
    async def scene(bot):
        assert (await bot.ended).status == 0
        assert processes_with(host.mark) == []

    host.during(host.bot(DAEMONISES, sandboxed), scene)


def test_a_bot_misses_ctrl_c_and_dies_with_its_killed_worker(host, sandboxed):
    with worker_with(host, host.bot(DAEMONISES + "    time.sleep(99)", sandboxed)) as worker:
        assert worker.stdout.readline() == b"ready\n"
        os.killpg(worker.pid, signal.SIGINT)
        assert worker.stdout.readline() == b"interrupted\n"
        assert len(processes_with(host.mark)) >= 2
        family = psutil.Process(worker.pid).children(recursive=True)
    wait_until(lambda: not any(map(is_alive, family)))
    assert "KeyboardInterrupt" not in host.log.read_text()


def test_a_build_dies_with_its_killed_worker_and_is_done_again(host, sandboxed):
    entrant = host.bot(DAEMONISES + "    time.sleep(99)", sandboxed)
    command = f'["python", "bot.py", "{host.mark}"]'
    (entrant.source / "bot.toml").write_text(f"command = {command}\nbuild = {command}")
    unprepared = replace(entrant, command=(), version="", submission=True)
    for _ in range(2):
        with worker_with(host, unprepared):
            wait_until(lambda: len(processes_with(host.mark)) >= 2)
        wait_until(lambda: not processes_with(host.mark))


def test_a_bot_and_its_child_die_with_a_killed_keeper(host, sandboxed):
    async def scene(bot):
        await printed(bot, "forked")
        bot.pause()
        parents = processes_with(host.mark)[0].parents()
        next(parent for parent in parents if parent.ppid() == os.getpid()).kill()
        # The loop is blocked here, so it is not the worker that clears up.
        wait_until(lambda: not processes_with(host.mark))
        return await bot.ended

    entrant = host.bot("os.fork() or print('forked'); time.sleep(99)", sandboxed)
    assert host.during(entrant, scene).detail == "killed by SIGKILL"


@pytest.mark.usefixtures("sandbox")
def test_a_bot_that_is_killed_while_paused_is_noticed(host):
    async def scene(bot):
        await printed(bot, "here")
        bot.pause()
        processes_with(host.mark)[0].kill()
        return await bot.ended

    entrant = host.bot("print('here'); time.sleep(99)", sandboxed=True)
    assert host.during(entrant, scene).detail == "killed by SIGKILL"


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
