"""`arena pack`, with dependencies that come from the test's own folder."""

import os
import zipfile

import pytest

from arena.bots.prepare import prepare
from arena.config import hand_in_entrant
from arena.model.errors import InputError, WorkError
from arena.model.settings import Limits
from arena.pack import Target, pack_bot, write_zip
from tests.bots.host import write_files
from tests.bots.packing import KIT_BOT, MANIFEST, packed
from tests.harness import arena

WHEEL = {
    "tactics.py": "DEPTH = 3",
    "tactics-1.2.dist-info/METADATA": "Metadata-Version: 2.1\nName: tactics\nVersion: 1.2\n",
    "tactics-1.2.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "tactics-1.2.dist-info/RECORD": "",
}


def files_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name for name in archive.namelist() if not name.endswith("/")}


@pytest.mark.slow
def test_the_zip_brings_its_packages_and_is_tried_as_the_organiser_will(tmp_path):
    write_files(tmp_path, {"wheels/tactics-1.2-py3-none-any.whl": packed("a.zip", WHEEL)})
    files = {"bot.py": f"import tactics\n{KIT_BOT}", "bot.toml": MANIFEST}
    folder = write_files(tmp_path / "mine", files)
    assert "tactics" in arena("pack . --game ambush", cwd=folder, status=1).stdout

    wanted = f"--no-index\n--find-links {tmp_path}/wheels\ntactics==1.2\npyramid-arena\n"
    write_files(folder, {"requirements.txt": wanted})
    assert "tactics is missing" in arena("check . --game ambush", cwd=folder, status=1).stdout
    assert "missing" not in arena("pack . --game ambush", cwd=folder).stdout
    assert {"tactics.py", "bot.py", "bot.toml"} <= files_in(folder / "bot.zip")
    assert "bot.zip" not in files_in(folder / "bot.zip")
    assert sorted(os.listdir(folder)) == ["bot.py", "bot.toml", "bot.zip", "requirements.txt"]

    before = (folder / "bot.zip").read_bytes()
    write_files(folder, {"requirements.txt": "--no-index\nabsent-package"})
    with pytest.raises(WorkError, match="absent-package"):
        pack_bot(str(folder), folder / "bot.zip", Target(), print)
    assert (folder / "bot.zip").read_bytes() == before


def test_a_script_is_packed_with_its_modules_and_data_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"mine.py": "import plan", "plan.py": "open('w.bin')", "w.bin": "", "diary.txt": ""}
    write_files(tmp_path, files)
    write_zip("mine.py --depth 3", tmp_path / "a.zip")
    assert files_in("a.zip") == {"mine.py", "plan.py", "w.bin", "bot.toml"}
    entrant = prepare(hand_in_entrant("a", tmp_path / "a.zip", sandboxed=False), tmp_path, Limits())
    assert entrant.command == ("python", "mine.py", "--depth", "3")


@pytest.mark.parametrize(
    ("bot", "out", "cause"),
    [("greedy", "b.zip", "no files"), ("a.zip", "a.zip", "the bot itself"), ("a.zip", "b", ".zip")],
)
def test_what_cannot_be_packed_is_refused(tmp_path, monkeypatch, bot, out, cause):
    monkeypatch.chdir(write_files(tmp_path, {"a.zip": packed("a.zip", {"bot.py": ""})}))
    with pytest.raises(InputError, match=cause):
        write_zip(bot, tmp_path / out)
    assert os.listdir() == ["a.zip"]
