"""What an ordinary bot may do must work, or be named before any match."""

import subprocess
import sys

import pytest

from arena.bots.prepare import BotFault, prepare
from arena.bots.sandbox import seccomp
from arena.config import entrant_from_spec
from tests.bots.host import LIMITS, linux_only, write_files
from tests.bots.packing import KIT_BOT, MANIFEST


def prepared(spec, tmp_path):
    return prepare(entrant_from_spec(str(spec)), tmp_path / "results", LIMITS)


@pytest.mark.parametrize(
    ("script", "clash"),
    [
        ("random.py", "random.py"),
        ("bot.py", "random.py"),
        ("bot.py", "arenabot.py"),
        ("bot.py", "socket/__init__.py"),
        ("", "logging.py"),
    ],
)
def test_a_file_that_would_replace_a_module_is_named(tmp_path, script, clash):
    files = {"bot.py": KIT_BOT, "bot.toml": MANIFEST, clash: KIT_BOT}
    with pytest.raises(BotFault, match=f"rename {clash.split('/')[0]}"):
        prepared(write_files(tmp_path / "mine", files) / script, tmp_path)


def test_a_script_that_would_import_itself_is_named(tmp_path):
    write_files(tmp_path, {"statistics.py": "from statistics import mean"})
    with pytest.raises(BotFault, match=r"rename statistics\.py"):
        prepared(tmp_path / "statistics.py", tmp_path)


def test_a_modules_name_is_free_where_it_does_no_harm(host):
    files = {"turtle.py": "SPEED = 3", "time.py": "1 / 0", "json/notes.txt": ""}
    code = "import turtle; from arenabot import run; print(turtle.SPEED)"
    assert host.output(host.bot(code, files=files)) == "3"


@pytest.mark.parametrize("command", ["sh bot.sh", "/bin/sh -eu bot.sh", "bash bot.sh"])
@pytest.mark.parametrize("key", ["command", "build"])
def test_a_shell_script_with_windows_line_ends_is_named(host, key, command):
    with pytest.raises(BotFault, match=f"{key}: 'bot.sh' has Windows line ends"):
        host.bot("", files={"bot.sh": "exec python bot.py\r\n"}, **{key: command})


@pytest.mark.parametrize("console", [{"PYTHONIOENCODING": "ascii"}, {"PYTHONUTF8": "0"}])
def test_what_a_bot_prints_and_reads_does_not_depend_on_the_console(host, monkeypatch, console):
    for name, value in {"LC_ALL": "C", **console}.items():
        monkeypatch.setenv(name, value)
    bot = host.bot("print('é', open('a').read())", files={"a": "ü"}, build="python bot.py")
    assert host.output(bot) == "é ü"


TIMEOUT = """
    import subprocess
    print(subprocess.run(["timeout", "0.02", "sleep", "999"]).returncode)
"""


@linux_only
def test_a_bot_can_time_out_and_kill_its_own_children(host, sandboxed):
    code = f"""{TIMEOUT}
    # The pipe closes only once the grandchild has gone too.
    family = ["sh", "-c", "sleep 999 & echo; wait"]
    print(subprocess.run(["timeout", "0.2", *family], capture_output=True).returncode)
    for group_of in (int, os.getpgid):
        child = subprocess.Popen(family, start_new_session=True, stdout=subprocess.PIPE)
        child.stdout.readline()
        os.killpg(group_of(child.pid), signal.SIGKILL)
        child.communicate()
        print(child.returncode)
    """
    assert host.output(host.bot(code, sandboxed)).split() == ["124", "124", "-9", "-9"]


@pytest.mark.usefixtures("sandbox")
def test_timeout_spares_the_bot_where_the_kernel_passes_no_calls_on(host, monkeypatch):
    monkeypatch.setattr(seccomp, "supervised_calls", lambda: None)
    assert host.output(host.bot(TIMEOUT, sandboxed=True)) == "124"


@linux_only
def test_a_sandboxed_bot_has_timers_but_none_that_would_end_its_pause(host, sandboxed):
    code = """
        import ctypes, struct
        rt = ctypes.CDLL("librt.so.1")
        for number in (signal.SIGALRM, signal.SIGCONT):
            timer, in_an_hour = ctypes.c_void_p(), struct.pack("4q", 0, 0, 3600, 0)
            rt.timer_create(1, struct.pack("qi52x", 0, number), ctypes.byref(timer))
            print("refused" if rt.timer_settime(timer, 0, in_an_hour, None) else "set")
        try:
            os.kill(0, signal.SIGCONT)
            print("sent")
        except PermissionError:
            print("refused")
    """
    expected = ["set", "refused", "refused"] if sandboxed else ["set", "set", "sent"]
    assert host.output(host.bot(code, sandboxed)).split() == expected


@linux_only
def test_where_apparmor_stops_bubblewrap_the_profile_is_printed(tmp_path, monkeypatch):
    refusal = "#!/bin/sh\necho 'bwrap: loopback: Failed RTM_NEWADDR: Not permitted' >&2; exit 1"
    (write_files(tmp_path, {"bwrap": refusal}) / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    code = "from arena.bots.prepare import require_sandbox; require_sandbox()"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    for part in (
        f"profile bwrap {tmp_path}/bwrap flags=(unconfined)",
        "userns,",
        "apparmor_parser",
    ):
        assert part in said
