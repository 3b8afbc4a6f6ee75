"""Temporary folders go, however their process ends."""

import os
import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from arena.model import temporary
from arena.model.temporary import TemporaryFolder
from support.commands import Run
from tests.check.checking import write_bot
from tests.harness import ROOT, ended_afterwards, wait_for

HOLDER = """
import os, sys
from arena.model.temporary import TemporaryFolder
with TemporaryFolder(sys.argv[1]) as folder:
    os.makedirs(f"{folder}/closed/inner")
    os.chmod(f"{folder}/closed", 0)
    print(folder, flush=True)
    input()
"""


@pytest.fixture
def holder(tmp_path):
    command = [sys.executable, "-c", HOLDER, tmp_path]
    with ended_afterwards(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.folder = Path(os.fsdecode(process.stdout.readline().strip()))
        yield process


def test_nothing_is_left_once_the_last_folder_is_done_with(tmp_path):
    before = set(psutil.Process().children())
    with TemporaryFolder(tmp_path) as outer:
        with TemporaryFolder(tmp_path) as inner:
            assert Path(inner).parent.stat().st_mode & 0o077 == 0
        assert os.path.isdir(outer) and not os.path.exists(inner)
    assert os.listdir(tmp_path) == [] and set(psutil.Process().children()) <= before


def test_sigkill_leaves_nothing(holder, tmp_path):
    holder.kill()
    wait_for(lambda: not os.listdir(tmp_path))


def test_the_next_command_removes_what_is_abandoned_and_nothing_else(holder, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "arena-tmp-link").symlink_to("mine")
    TemporaryFolder(tmp_path).cleanup()
    assert holder.folder.is_dir()
    for process in (*psutil.Process(holder.pid).children(), holder):
        process.kill()
    holder.wait()
    TemporaryFolder(tmp_path).cleanup()
    assert sorted(os.listdir(tmp_path)) == ["arena-tmp-link", "mine"]


def test_long_work_keeps_its_files_from_looking_unused(tmp_path, monkeypatch):
    monkeypatch.setattr(temporary, "_TOUCH_SECONDS", -1)
    with TemporaryFolder(tmp_path) as folder:
        copy, real = Path(folder, "copy"), tmp_path / "real"
        for file in (copy, real):
            file.touch()
            os.utime(file, (1, 1))
        Path(folder, "link").symlink_to(real)
        temporary.keep_in_use()
        assert copy.stat().st_atime > 1 == copy.stat().st_mtime == real.stat().st_atime


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files with no name")
def test_a_kill_while_a_file_is_replaced_leaves_no_draft(tmp_path):
    program = (
        "import os, pathlib; from arena.model.files import whole\n"
        "with whole(pathlib.Path('file')) as file: file.write(b'old')\n"
        "with whole(pathlib.Path('file')) as file: os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == -9
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("file", "old")]


def test_the_arena_makes_no_temporary_folder_in_another_way():
    makers = [
        str(file.relative_to(ROOT))
        for file in sorted(ROOT.glob("arena/**/*.py"))
        if re.search("TemporaryDirectory|mkdtemp", file.read_text())
    ]
    # Dask removes a worker's own folder, which is where the second makes its one.
    assert makers == ["arena/model/temporary.py", "arena/play/cluster/referee.py"]


@pytest.mark.slow
def test_a_killed_duel_leaves_nothing(tmp_path, monkeypatch):
    bot = write_bot(tmp_path, f"open({str(tmp_path / 'playing')!r}, 'w'); time.sleep(99)")
    (scratch := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    with Run("duel ambush --workers 1 random", bot, cwd=tmp_path) as run:
        wait_for((tmp_path / "playing").exists)
        assert os.listdir(scratch)
        run.process.kill()
        wait_for(lambda: not run.processes() and not os.listdir(scratch))
