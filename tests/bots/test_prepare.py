"""Folders and zips as people hand them in, good and bad."""

import os
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from arena.bots.prepare import BotFault, prepare, version_of
from arena.bots.source import archives, entries
from arena.bots.source.manifest import declared_name
from arena.model.settings import Entrant
from tests.bots.host import LIMITS, manifest, write_files

BOT = {"bot.toml": 'name = "Zoë"\ncommand = "python bot.py"', "bot.py": "print('hello')"}


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def zipped(folder, files):
    with zipfile.ZipFile(folder / "alice.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return folder / "alice.zip"


def submitted(source):
    entrant = Entrant(name="alice", stranger=False, source=source, submission=True)
    return prepare(entrant, source.parent / "results", LIMITS)


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("prefix", ["", "./", "my bot/", "my bot\\"])
def test_a_zip_is_the_same_bot_as_its_folder(tmp_path, prefix):
    files = {prefix + name: content for name, content in BOT.items()}
    clutter = {"__MACOSX/my bot/._bot.py": "", ".DS_Store": "", f"{prefix}__pycache__/a.pyc": ""}
    source = zipped(tmp_path, files | clutter)
    entrant = submitted(source)
    assert files_in(entrant.directory) == ["bot.py", "bot.toml"]
    assert entrant.version == submitted(write_files(tmp_path / "alice", BOT)).version
    assert version_of(entrant) == entrant.version
    assert declared_name(source) == declared_name(tmp_path / "alice") == "Zoë"


def test_a_manifest_gives_the_command_games_and_protocol(tmp_path):
    text = manifest(command="python 'my bot.py'", games=["ambush"], protocol="stdio")
    files = {"bot.toml": "\ufeff" + text.replace("\n", "\r\n"), "my bot.py": ""}
    entrant = submitted(write_files(tmp_path / "é ü", files))
    assert entrant.command == ("python", "my bot.py")
    assert (entrant.games, entrant.protocol) == ({"ambush"}, "stdio")


def test_scripts_run_though_the_zip_lost_their_executable_bits(host):
    files = {
        "bot.toml": 'command = "./run"',
        "run": "#!/bin/sh\nexec bin/tool",
        "lib/tool": "#!/bin/sh\necho ran",
        link("bin/tool"): "../lib/tool",
    }
    assert host.output(submitted(zipped(host.folder, files))) == "ran"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../escaped": ""}, "would land outside"),
        ({"a\\..\\..\\escaped": ""}, "would land outside"),
        ({"C:\\escaped": ""}, "would land outside"),
        ({link("up"): ".."}, "link that leads outside"),
        ({link("a/b"): "..", link("c"): "a/b/.."}, "link that leads outside"),
        ({link("up"): "..", "up/escaped": ""}, "lies inside up"),
        ({link("empty"): ""}, "damaged link"),
        ({"./bot.py": "again"}, "there twice"),
        ({"x" * 300: ""}, "too long"),
        ({"a/" * 200 + "a": ""}, "too deep"),
        ({"bot.toml": "command = "}, "bot.toml: is not valid TOML"),
        ({"bot.toml": ""}, "command: is missing"),
        ({"bot.toml": "comand = 'x'"}, "comand: unknown key; did you mean 'command'"),
        ({"bot.toml": "command = 'x'\nsandbox = false"}, "only the organiser"),
        ({"bot.toml": "command = 'x'\ngames = ['ambsh']"}, "did you mean 'ambush'"),
        ({"bot.toml": "command = 'no-such-program'"}, "not found on the PATH"),
        ({"bot.toml": "command = 'bot.py'"}, r"write \./bot\.py"),
        ({"bot.toml": "command = 'python main.py'"}, "'main.py' was not found"),
        ({"bot.toml": "command = './a'\nbuild = 'true'"}, "though the build succeeded"),
        ({"bot.toml": "command = './a'\nbuild = 'true && true'"}, "no shell runs it"),
        ({"bot.toml": "command = './a'", "a": "#!/bin/sh\r\n"}, "Windows line ends"),
    ],
)
def test_a_fault_is_reported_and_logged_with_its_cause(tmp_path, files, cause):
    with pytest.raises(BotFault, match=cause) as fault:
        submitted(zipped(tmp_path, BOT | files))
    assert "alice.zip" in str(fault.value)
    assert (
        str(fault.value).splitlines()[0] in (tmp_path / "results/logs/alice.build.log").read_text()
    )
    assert list(tmp_path.rglob("escaped")) == []


def test_an_absolute_path_in_a_zip_is_refused(tmp_path):
    with pytest.raises(BotFault, match="would land outside"):
        submitted(zipped(tmp_path, BOT | {f"{tmp_path}/escaped": ""}))


def test_damage_anywhere_in_a_zip_is_harmless_or_a_fault(tmp_path):
    source = zipped(tmp_path, BOT)
    whole, faults = source.read_bytes(), 0
    for at in range(0, len(whole), 3):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]):
            source.write_bytes(damaged)
            try:
                version_of(Entrant(name="alice", stranger=False, source=source, submission=True))
            except BotFault:
                faults += 1
    assert faults > len(whole) / 3


@pytest.mark.parametrize(("limit", "cause"), [("MOST_MB", "2 MB"), ("MOST_FILES", "2 files")])
def test_a_bomb_is_refused_before_it_is_unpacked(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(entries, limit, 2)
    with pytest.raises(BotFault, match=f"limit of {cause}"):
        submitted(zipped(tmp_path, BOT | {"zeros": bytes(3 << 20)}))
    assert not (tmp_path / "results/builds").exists()


def test_a_huge_index_is_refused_before_it_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "_MOST_INDEX_BYTES", 1000)
    with pytest.raises(BotFault, match="limit of 100,000 files"):
        submitted(zipped(tmp_path, BOT | {str(number): "" for number in range(30)}))


def test_a_failed_build_is_cleared_away_however_deep_it_dug(tmp_path):
    dig = "import os\nfor _ in range(1200): os.mkdir('a'); os.chdir('a')\nos.chmod('..', 0); 1 / 0"
    files = {"bot.toml": manifest(command="x", build="python dig.py"), "dig.py": dig}
    with pytest.raises(BotFault, match="ZeroDivisionError"):
        submitted(zipped(tmp_path, files))
    assert not any(path.is_dir() for path in (tmp_path / "results/builds").iterdir())


@pytest.mark.parametrize("name", ["data", "bot.toml"])
def test_a_link_in_a_folder_cannot_fetch_the_organisers_files(tmp_path, name):
    write_files(tmp_path, {"secret": "private = 1"})
    source = write_files(tmp_path / "alice", {n: text for n, text in BOT.items() if n != name})
    (source / name).symlink_to(tmp_path / "secret")
    with pytest.raises(BotFault, match="is a link") as fault:
        submitted(source)
    assert "private" not in str(fault.value).replace(str(tmp_path), "")
    assert not any(path.name == name for path in (tmp_path / "results").rglob("*"))


def test_a_pipe_hangs_nothing(tmp_path):
    (tmp_path / "alice").mkdir()
    for pipe in ("alice/bot.toml", "bob.zip"):
        os.mkfifo(tmp_path / pipe)
    for source, cause in (("alice", "is a pipe"), ("bob.zip", "neither a folder nor a file")):
        assert declared_name(tmp_path / source) is None
        with pytest.raises(BotFault, match=cause):
            submitted(tmp_path / source)


def test_a_failed_build_reports_the_end_and_the_path_of_its_log(host, sandboxed):
    with pytest.raises(BotFault) as fault:
        host.bot(
            "print('noise\\n' * 999); sys.exit('no semicolon')", sandboxed, build="python bot.py"
        )
    log = host.out / "logs/alice.build.log"
    assert "the build failed: exited with status 1" in str(fault.value)
    assert f"no semicolon\nThe build's log is {log}" in str(fault.value)
    assert log.read_text().count("noise") == 999


def test_a_submission_is_built_once_a_version_and_never_touched(tmp_path):
    build = ["sh", "-c", f"echo once >> '{tmp_path}/builds'; touch made"]
    files = {**BOT, "bot.toml": manifest(command="python bot.py", build=build)}
    source = write_files(tmp_path / "alice", files)
    with ThreadPoolExecutor() as pool:
        (first,) = set(pool.map(submitted, [source] * 3))
    assert (tmp_path / "builds").read_text() == "once\n"
    assert files_in(source) == ["bot.py", "bot.toml"]
    assert files_in(first.directory) == ["bot.py", "bot.toml", "made"]

    (source / "bot.py").write_text("print('edited')")
    assert submitted(source).directory != first.directory
    assert (tmp_path / "builds").read_text() == "once\n" * 2


def test_an_own_folder_is_built_in_place_when_it_needs_it(host):
    build = ["sh", "-c", "echo once >> ../builds; touch made"]

    def builds_after(code):
        entrant = host.bot(code, build=build)
        assert (entrant.directory / "made").exists()
        return (host.folder / "inbox/builds").read_text().count("once")

    assert builds_after("") == 1
    own = Entrant(name="alice", stranger=False, source=host.folder / "inbox/alice")
    prepare(own, host.out, LIMITS)
    assert (host.folder / "inbox/builds").read_text() == "once\n"
    assert builds_after("'edited'") == 2
    (own.source / "made").unlink()
    assert prepare(own, host.out, LIMITS).directory == own.source
    assert (own.source / "made").exists()
