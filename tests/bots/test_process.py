import asyncio
import os
import shutil
import sys
from dataclasses import replace

import psutil
import pytest

from arena.bots.process.bot import Ending
from arena.bots.process.launch import command_line
from arena.bots.process.supervisor.output import LOG_BYTES
from arena.bots.process.supervisor.tree import descendants_by_ps
from arena.model.settings import Entrant, Limits
from tests.bots.host import TOKEN, linux_only, printed

SMALL = Limits(memory_mb=48, memory_for_all=True)


def test_a_bot_reaches_the_referee_with_its_token(host, sandboxed):
    code = """
        referee = socket.socket(socket.AF_UNIX)
        referee.connect(os.environ["ARENA_ADDRESS"].removeprefix("unix:"))
        referee.sendall(os.environ["ARENA_TOKEN"].encode())
    """
    host.output(host.bot(code, sandboxed))
    with host.referee.accept()[0] as connection:
        assert connection.recv(100) == TOKEN.encode()


@pytest.mark.parametrize(
    ("code", "ending"),
    [
        ("sys.exit(3)", Ending("crash", "exited with status 3", 3)),
        ("os.kill(os.getpid(), 11)", Ending("crash", "killed by SIGSEGV", -11)),
    ],
)
def test_an_ending_says_what_happened(host, sandboxed, code, ending):
    assert host.run(host.bot(f"print('last words'); {code}", sandboxed)) == (ending, "last words")


def test_a_command_that_cannot_start_is_an_os_error(host):
    with pytest.raises(FileNotFoundError, match="vanished"):
        host.run(
            Entrant(name="alice", stranger=False, command=("./vanished",), directory=host.folder)
        )


def test_python_is_the_arenas_interpreter_and_stdio_gets_the_bridge(monkeypatch):
    entrant = Entrant(name="a", stranger=False, command=("python", "bot.py"))
    assert command_line(entrant) == [sys.executable, "bot.py"]
    bridged = command_line(replace(entrant, protocol="stdio"))
    assert bridged[-5:] == ["-m", "arenabot.bridge", "--", sys.executable, "bot.py"]
    monkeypatch.setenv("PATH", "")
    assert command_line(replace(entrant, command=("python3",))) == [sys.executable]


def test_stop_waits_for_a_clean_exit_and_can_be_repeated(host, sandboxed):
    async def scene(bot):
        bot.pause()
        await asyncio.gather(bot.stop(patience=30), bot.stop(patience=30))
        bot.pause()
        return bot.ended.result().status, bot.tail()

    assert host.during(host.bot("time.sleep(0.1); print('saved')", sandboxed), scene) == (
        0,
        "saved",
    )


def test_stop_kills_a_bot_that_stays_even_if_nobody_waits_for_its_ending(host):
    async def scene(bot):
        await printed(bot, "here")
        bot.ended.cancel()
        await bot.stop(patience=0.01)
        return int(bot.tail().split()[0])

    pid = host.during(host.bot("print(os.getpid(), 'here'); time.sleep(99)"), scene)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_ten_megabytes_of_output_block_nothing_and_the_log_keeps_the_end(host):
    code = r"""
        for _ in range(10_000):
            sys.stdout.buffer.write(b"\xff\xfe" * 500 + b"\n")
        sys.exit("the \x1b[31mend")
    """
    ending, tail = host.run(host.bot(code))
    assert ending.status == 1
    assert tail.endswith(r"the \x1b[31mend")
    log = host.log.read_bytes()
    assert len(log) <= LOG_BYTES
    assert log.startswith(b"[earlier output was dropped]")
    assert log.endswith(b"mend\n")


def test_an_endless_flood_can_be_read_and_stopped(host):
    entrant = host.bot("while True: os.write(1, b'flood\\n' * 9999)")
    host.during(entrant, lambda bot: printed(bot, "flood"))
    assert 0 < host.log.stat().st_size <= LOG_BYTES


def test_processes_and_restarts_share_one_capped_log(host):
    entrant = host.bot("print('x' * 400_000); print('done')")

    async def two_more(first):
        async with host.running(entrant) as second, host.running(entrant) as third:
            await asyncio.gather(first.ended, second.ended, third.ended)

    host.during(entrant, two_more)
    host.run(host.bot("print('restarted')"))
    log = host.log.read_bytes()
    assert LOG_BYTES // 2 <= len(log) <= LOG_BYTES
    assert log.endswith(b"done\nrestarted\n")


def test_a_token_is_redacted_even_when_it_comes_in_pieces(host):
    code = """
        token = os.environ["ARENA_TOKEN"].encode()
        os.write(1, b"mine is " + token[:9])
        time.sleep(0.1)
        os.write(1, token[9:] + b", not " + token[:3])
    """
    assert host.output(host.bot(code)) == f"mine is [token], not {TOKEN[:3]}"
    assert host.log.read_text() == f"mine is [token], not {TOKEN[:3]}\n"


def test_a_log_that_cannot_be_written_does_not_hurt_the_bot(host):
    host.log.mkdir(parents=True)
    assert host.output(host.bot("print('x' * 300_000); print('fine')")).endswith("fine")


HOGS = {
    "one process": "keep = b'x' * (96 << 20)",
    "children": "os.fork(); os.fork(); keep = b'x' * (20 << 20)",
    "a late orphan": """
        time.sleep(0.3)
        os.fork() or os.fork() and os._exit(0)
        keep = b"x" * (30 << 20)
        pass""",
    "shared memory": """
        import mmap
        keep = mmap.mmap(-1, 96 << 20)
        for _ in range(96):
            keep.write(b"x" * (1 << 20))
        pass""",
}


@linux_only
@pytest.mark.parametrize("hog", HOGS)
def test_the_whole_trees_memory_is_limited(host, sandboxed, hog):
    ending, _ = host.run(host.bot(HOGS[hog] + "; time.sleep(99)", sandboxed), SMALL)
    assert ending == Ending("memory", "used more than 48 MB")


@linux_only
def test_a_failed_allocation_is_memory_too(host, sandboxed):
    ending, tail = host.run(host.bot("bytearray(700 << 20)", sandboxed), SMALL)
    assert (ending.reason, tail.splitlines()[-1]) == ("memory", "MemoryError")


def test_pages_that_children_share_count_once(host, sandboxed):
    code = "keep = b'x' * (20 << 20); os.fork(); os.fork(); time.sleep(0.4)"
    assert host.run(host.bot(code, sandboxed), SMALL)[0].status == 0


def test_outside_the_sandbox_only_the_organisers_own_limit_binds(host):
    entrant = host.bot("keep = b'x' * (64 << 20); time.sleep(0.3)")
    assert host.run(entrant, Limits(memory_mb=16))[0].status == 0


@pytest.mark.parametrize("has_proc", [True, False], ids=["as on Linux", "as on macOS"])
def test_a_pause_reaches_a_child_in_a_session_of_its_own(host, monkeypatch, has_proc):
    if not has_proc:
        monkeypatch.setattr("arena.bots.process.meter.can_measure", lambda: False)
    code = "import subprocess; p = subprocess.Popen(['sleep', '99'], start_new_session=True)"

    async def scene(bot):
        await printed(bot, "started")
        child = psutil.Process(int(bot.tail().split()[0]))
        for change, status in (bot.pause, "stopped"), (bot.resume, "sleeping"):
            change()
            async with asyncio.timeout(60):
                while {child.status(), child.parent().status()} != {status}:
                    await asyncio.sleep(0.01)

    host.during(host.bot(f"{code}; print(p.pid, 'started'); p.wait()"), scene)


@pytest.mark.skipif(not shutil.which("ps"), reason="it needs ps")
def test_without_proc_a_supervisor_still_finds_its_descendants(host):
    async def scene(bot):
        await printed(bot, "started")
        found = descendants_by_ps()
        assert int(bot.tail().split()[0]) in found and os.getppid() not in found

    host.during(host.bot("print(os.getpid(), 'started'); time.sleep(99)"), scene)
