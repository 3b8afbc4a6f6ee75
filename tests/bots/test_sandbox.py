"""The sandbox's guards, each tried on files and servers that the test sets up."""

import os
import socket
from dataclasses import replace

import psutil
import pytest

from arena.bots.prepare import BotFault, require_sandbox
from arena.bots.sandbox import bubblewrap, toolchains
from arena.model.errors import InputError
from arena.model.settings import Limits
from referee.clock import MILLISECOND
from tests.bots.host import linux_only, printed, processes_with, wait_until, write_files

needs_sandbox = pytest.mark.usefixtures("sandbox")

TRIES = """
    def attempt(action, *arguments):
        try:
            action(*arguments)
            print("done")
        except OSError as error:
            print("refused")

    def fill(path, megabytes):
        with open(path, "wb") as file:
            for _ in range(megabytes):
                file.write(b"x" * 2**20)
"""


@pytest.fixture
def fresh_view():
    toolchains.visible.cache_clear()
    yield
    toolchains.visible.cache_clear()


@linux_only
def test_without_bubblewrap_the_error_explains(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match=r"(?s)not installed.*apt install.*--no-sandbox"):
        require_sandbox()


def test_a_bot_and_its_build_see_no_files_environment_or_network(host, sandboxed, monkeypatch):
    monkeypatch.setenv("ORGANISERS_SECRET", "1")
    private = ["tournament.toml", "inbox/bob/bot.py", "results/arena.db"]
    write_files(host.folder, dict.fromkeys(private, "private"))
    beside_socket = write_files(host.socket_path.parent, {"other": ""}) / "other"
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"""{TRIES}
    for path in {[str(host.folder / name) for name in private] + [str(beside_socket), __file__]}:
        attempt(open, path)
    attempt(socket.create_connection, {server.getsockname()})
    attempt(os.kill, {os.getpid()}, 0)
    print("done" if "ORGANISERS_SECRET" in os.environ else "refused")
        """
        entrant = host.bot(code, sandboxed, build="python bot.py")
        expected = ["refused" if sandboxed else "done"] * 8
        assert host.output(entrant).split() == expected
    assert (host.out / "logs/alice.build.log").read_text().splitlines()[1:] == expected


@needs_sandbox
@pytest.mark.usefixtures("fresh_view")
def test_a_toolchain_is_shown_without_the_credentials_or_results_in_it(host, monkeypatch):
    home = host.folder / "maven"
    files = {"bin/mvn": "#!/bin/sh\necho built", "lib/core.jar": "", "conf/settings.xml": ""}
    write_files(home, {**files, "lib/cup/results/arena.db": "", "lib/cup/inbox/bob/bot.py": ""})
    for path in home.rglob("*"):
        path.chmod(0o755)
    (host.folder / "links").mkdir()
    (host.folder / "links/mvn").symlink_to(home / "bin/mvn")
    monkeypatch.setenv("PATH", f"{host.folder}/links:{os.environ['PATH']}")
    code = f"""
        for folder, _, files in os.walk({str(home)!r}):
            print(*files)
    """
    host = replace(host, folder=home / "lib/cup")
    seen = host.output(host.bot(code, sandboxed=True, build="mvn"))
    assert sorted(seen.split()) == ["core.jar", "mvn"]
    assert (host.out / "logs/alice.build.log").read_text() == "$ mvn\nbuilt\n"


@needs_sandbox
def test_the_python_kit_can_be_imported(host):
    code = "import arenabot, grpc; print(arenabot.Bot.__name__, file=open('/dev/stderr', 'w'))"
    assert host.output(host.bot(code, sandboxed=True)) == "Bot"


@needs_sandbox
def test_what_a_bot_writes_never_reaches_the_stored_build(host):
    code = f"""{TRIES}
    print(open("data/notes.txt").read(), os.path.exists("new"), os.path.exists("/tmp/new"))
    for path in ("data/notes.txt", "new", "/tmp/new", "weights", "/new", "/dev/new"):
        attempt(fill, path, 1)
    """
    files = {"data/notes.txt": "first", "weights": bytes(5 << 20)}
    entrant = host.bot(code, sandboxed=True, files=files)
    for _ in range(2):
        told = host.output(entrant).split()
        assert told == ["first", "False", "False", *["done"] * 3, *["refused"] * 3]


@needs_sandbox
def test_a_link_that_a_build_makes_leads_nowhere(host):
    secret = write_files(host.folder, {"secret": "private"}) / "secret"
    secret.chmod(0o644)
    code = "print(os.path.islink('link'), os.path.exists('link'))"
    entrant = host.bot(code, sandboxed=True, build=["ln", "-s", str(secret), "link"])
    assert host.output(entrant) == "True False"


@needs_sandbox
def test_disk_is_limited(host):
    if not bubblewrap._can_size_tmpfs():
        pytest.skip("this bubblewrap can't size a tmpfs")
    code = f"{TRIES}\n    for path in ('/tmp/big', 'big'): attempt(fill, path, 8)"
    assert host.output(host.bot(code, True), Limits(disk_mb=4)).split() == ["refused"] * 2


@needs_sandbox
def test_files_in_memory_count_as_memory(host):
    code = f"{TRIES}\n    fill('/tmp/a', 24); fill('/dev/shm/b', 24); time.sleep(99)"
    assert host.run(host.bot(code, True), Limits(memory_mb=40))[0].reason == "memory"


@needs_sandbox
def test_a_mapped_file_in_memory_counts_once(host):
    code = f"""{TRIES}
    import mmap
    fill("/dev/shm/table", 32)
    table = mmap.mmap(os.open("/dev/shm/table", os.O_RDWR), 0)
    table.find(b"y")
    time.sleep(0.4)
    print("fine")
    """
    assert host.output(host.bot(code, True), Limits(memory_mb=56)) == "fine"


@needs_sandbox
def test_processes_are_limited(host):
    code = """
        for count in range(40):
            if os.fork() == 0:
                time.sleep(99)
        time.sleep(99)
    """
    ending, tail = host.run(host.bot(code, True), Limits(processes=8))
    assert "BlockingIOError" in tail or ending.detail == "ran more than 8 processes and threads"


@needs_sandbox
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("keep = b'x' * (96 << 20); time.sleep(99)", "used more than 64 MB"),
        ("[fill(f'{n}', 1) for n in range(12)]; time.sleep(99)", "limit on disk space"),
        ("[fill(f'{n}', 1) for n in range(12)]", "limit on disk space"),
        (
            "keep = [(fill('a', 4), open('a'), os.remove('a')) for _ in range(3)]; time.sleep(99)",
            "limit on disk space",
        ),
    ],
)
def test_a_build_is_limited(host, code, cause):
    limits = Limits(memory_mb=16, disk_mb=1)
    with pytest.raises(BotFault, match=cause):
        host.bot(f"{TRIES}\n    {code}", True, limits=limits, build="python bot.py")
    assert not any(path.is_dir() for path in (host.out / "builds").iterdir())


def test_a_build_that_hangs_is_ended(host, sandboxed):
    limits, build = Limits(build=200 * MILLISECOND), ["python", "bot.py", host.mark]
    with pytest.raises(BotFault, match=r"took longer than 0\.2s"):
        host.bot("time.sleep(99)", sandboxed, limits=limits, build=build)
    assert processes_with(host.mark) == []


@needs_sandbox
def test_a_pause_stops_children_in_new_sessions_and_groups(host):
    code = """
        if os.fork() == 0:
            os.setsid()
            if os.fork() == 0:
                os.setpgid(0, 0)
                print("all here")
        time.sleep(99)
    """

    def stopped():
        return [p.status() == psutil.STATUS_STOPPED for p in processes_with(host.mark)]

    async def scene(bot):
        await printed(bot, "all here")
        bot.pause()
        wait_until(lambda: stopped() == [True] * 3)
        bot.resume()
        wait_until(lambda: stopped() == [False] * 3)

    host.during(host.bot(code, sandboxed=True), scene)


@linux_only
def test_a_sandboxed_bot_cannot_arrange_to_be_woken_or_hide_memory(host, sandboxed):
    code = f"""{TRIES}
    import ctypes, fcntl
    libc = ctypes.CDLL(None)
    attempt(os.kill, os.getpid(), signal.SIGCONT)
    attempt(signal.raise_signal, signal.SIGCONT)
    attempt(fcntl.fcntl, os.pipe()[0], fcntl.F_SETSIG, signal.SIGCONT)
    attempt(os.memfd_create, "hidden")
    print("refused" if libc.prctl(1, signal.SIGCONT, 0, 0, 0) else "done")
    """
    assert (
        host.output(host.bot(code, sandboxed)).split() == ["refused" if sandboxed else "done"] * 5
    )


@needs_sandbox
def test_a_bot_keeps_to_its_workers_core(host):
    cores = os.sched_getaffinity(0)
    entrant = host.bot(f"os.sched_setaffinity(0, {cores}); print(os.sched_getaffinity(0))", True)
    os.sched_setaffinity(0, {min(cores)})
    try:
        assert host.output(entrant) == str({min(cores)})
    finally:
        os.sched_setaffinity(0, cores)
