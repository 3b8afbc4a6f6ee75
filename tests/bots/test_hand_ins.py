"""The shapes in which a bot may be handed in, and the copy that is kept of it."""

import gzip
import io
import os
import tarfile
import zipfile

import pytest

from arena.bots import saved
from arena.bots.build.requirements import unmet_requirements
from arena.bots.prepare import BotFault, prepare, version_of
from arena.bots.source import entries
from arena.config import entrant_from_spec, hand_in_entrant
from arena.model.errors import WorkError
from arena.model.settings import Defaults
from tests.bots.host import LIMITS, write_files
from tests.bots.packing import KIT_BOT, MANIFEST, packed, tar_of

WHOLE = {"bot.py": KIT_BOT, "bot.toml": MANIFEST}


@pytest.fixture
def take(tmp_path):
    def take(name, content, **defaults):
        write_files(tmp_path / "inbox", {name: packed(name, content)})
        path = tmp_path / "inbox" / name.split("/")[0]
        entrant = hand_in_entrant("ann", path, Defaults(**defaults), sandboxed=False)
        return prepare(entrant, tmp_path / "results", LIMITS)

    return take


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *((f"a.{suffix}", WHOLE) for suffix in ("tar", "tar.gz", "TGZ", "tar.bz2", "tar.xz")),
        ("a.zip", packed("really.tgz", WHOLE)),
        ("a.tar-1.gz", packed("really.tgz", inside(".", WHOLE))),
        ("a.zip", inside("one/two/three", WHOLE) | {"one/README.md": "", "report.pdf": ""}),
        ("a.zip", {"bot.py": KIT_BOT, "BOT.TOML": MANIFEST}),
        ("a.zip", {"bot.py": KIT_BOT, "Bot.toml.txt": MANIFEST}),
        ("Ann_7_assignsubmission_file_/b.tgz", WHOLE),
        ("a/b.zip", {"report.pdf": "", "c.zip": packed("c.zip", WHOLE)}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_packing_makes_no_difference_to_the_version(take, name, content):
    entrant = take(name, content)
    assert entrant.version == take("plain.zip", WHOLE).version == version_of(entrant)
    assert sorted(os.listdir(entrant.directory)) == ["bot.py", "bot.toml"]


@pytest.mark.parametrize(
    ("name", "content", "command", "protocol"),
    [
        ("ann_1234.py", KIT_BOT, "python bot.py", "grpc"),
        ("random.PY", KIT_BOT, "python bot.py", "grpc"),
        ("a.sh", "read line", "sh bot.sh", "stdio"),
        ("a.zip", {"x/p.py": KIT_BOT, "x/util.py": "", "setup.py": ""}, "python p.py", "grpc"),
        ("a.zip", {"p.py": KIT_BOT, "w.zip": "", "arenabot/m.py": KIT_BOT}, "python p.py", "grpc"),
        ("a.zip", {"main.py": "import util", "util.py": "input()"}, "python main.py", "stdio"),
    ],
)
def test_with_no_manifest_the_one_entry_point_is_run(take, name, content, command, protocol):
    entrant = take(name, content)
    assert (" ".join(entrant.command), entrant.protocol) == (command, protocol)


def test_the_organisers_defaults_serve_where_there_is_no_manifest(take):
    keys = {"command": ("python", "-u", "play.py"), "protocol": "stdio"}
    for content in ({"x/play.py": "", "x/other.py": KIT_BOT}, {"mine.py": ""}):
        entrant = take("a.zip", content, **keys)
        assert (entrant.command, entrant.protocol) == (keys["command"], "stdio")
    assert take("a.zip", WHOLE, **keys).protocol == "grpc"
    assert take("a.zip", {"a.py": KIT_BOT, "b.py": ""}, **keys).command == ("python", "a.py")
    built = take("x_7.c", "#!/bin/sh\n", command=("./bot",), build=("cp", "main.c", "bot"))
    assert sorted(os.listdir(built.directory)) == ["bot", "bot.toml", "main.c"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"bot.py": KIT_BOT, "old/bot.py": KIT_BOT}, "bot.py and old/bot.py"),
        (inside("a", WHOLE) | inside("b", WHOLE), "a/bot.toml and b/bot.toml"),
        ({"new.py": KIT_BOT} | inside("old", WHOLE), "new.py and old/bot.toml"),
        ({"a.zip": "", "b.tgz": ""}, "a.zip and b.tgz"),
        ({"a.sh": "", "b.py": ""}, "a.sh and b.py"),
        ({"bot.cpp": "", "build.sh": ""}, "no bot.toml to say how to build"),
        ({"essay.pdf": ""}, "no bot.toml and no program"),
        ({"a.zip": packed("a.zip", {"a.zip": packed("a.zip", {"a.zip": ""})})}, "no program"),
    ],
)
def test_it_does_not_guess(take, content, cause):
    with pytest.raises(BotFault, match=cause):
        take("a.zip", content)


@pytest.mark.parametrize("interpreter", ["py", "py -3", "py -3.12", "python.exe", "python3.99"])
def test_any_name_for_python_runs_the_arenas(host, interpreter):
    assert host.output(host.bot("print('ran')", command=f"{interpreter} bot.py")) == "ran"


@pytest.mark.parametrize(
    ("member", "cause"),
    [
        ({"name": "../escaped"}, "would land outside"),
        ({"name": "/escaped"}, "would land outside"),
        ({"type": tarfile.SYMTYPE, "linkname": "../.."}, "leads outside"),
        ({"type": tarfile.LNKTYPE, "linkname": "../escaped"}, "would land outside"),
        ({"type": tarfile.LNKTYPE, "linkname": "absent"}, "that the archive lacks"),
        ({"type": tarfile.FIFOTYPE}, "is a pipe"),
        ({"name": "bot.py"}, "there twice"),
        ({"name": "a/" * 200 + "a"}, "too deep"),
        ({"name": "a" * 100_000}, "damaged header"),
        ({"size": 2**40}, "limit of 1,024 MB"),
        ({"name": ".git/pack", "size": 2**40}, "limit of 1,024 MB"),
    ],
)
def test_a_tar_is_held_to_the_checks_of_a_zip(take, tmp_path, member, cause):
    with pytest.raises(BotFault, match=cause):
        take("a.tar", tar_of(WHOLE, **member))
    assert list(tmp_path.parent.rglob("escaped")) == []


def test_a_tar_with_too_many_files_is_refused(take, monkeypatch):
    monkeypatch.setattr(entries, "MOST_FILES", 3)
    with pytest.raises(BotFault, match="limit of 3 files"):
        take("a.tgz", WHOLE | {".git/a": "", ".git/b": ""})


def test_a_hard_link_in_a_tar_is_a_copy(take):
    entrant = take("a.tar", tar_of(WHOLE, type=tarfile.LNKTYPE, linkname="./bot.py"))
    assert (entrant.directory / "odd").read_text() == KIT_BOT


def test_a_damaged_tar_never_passes_for_another_bot(take, tmp_path):
    good = take("a.tgz", WHOLE | {"data": "x" * 999})
    whole, faults = good.source.read_bytes(), 0
    for at in range(0, len(whole), 2):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]):
            good.source.write_bytes(damaged)
            try:
                assert version_of(good) == good.version
            except BotFault:
                faults += 1
    assert faults > len(whole) * 0.9
    plain = bytearray(gzip.decompress(whole))
    plain[plain.index(b"data")] = 0
    with pytest.raises(BotFault, match="damaged"):
        take("a.tar", bytes(plain))


def test_a_saved_version_plays_again_when_the_hand_in_has_gone(take, tmp_path):
    first, out = take("ann_7.py", KIT_BOT), tmp_path / "results"
    saved.save(first, out)
    first.source.unlink()
    again = prepare(saved.saved_entrant(out, "ann", first.version), tmp_path / "final", LIMITS)
    assert (again.version, again.command, again.submission) == (first.version, first.command, True)
    assert (again.directory / "bot.py").read_text() == KIT_BOT
    files = saved.saved_files(out, "ann", first.version).read_bytes()
    assert sorted(zipfile.ZipFile(io.BytesIO(files)).namelist()) == ["bot.py", "bot.toml"]

    saved.forget(out, "ann", first.version)
    assert not first.directory.exists()
    with pytest.raises(BotFault, match="has no copy"):
        saved.saved_entrant(out, "ann", first.version)


def test_a_saved_bot_that_ran_where_it_lay_is_refused_once_edited(tmp_path):
    script, out = write_files(tmp_path, {"mine.py": ""}) / "mine.py", tmp_path / "results"
    for spec in ("greedy", str(script)):
        entrant = prepare(entrant_from_spec(spec), out, LIMITS)
        saved.save(entrant, out)
        assert (
            prepare(saved.saved_entrant(out, entrant.name, entrant.version), out, LIMITS) == entrant
        )
    script.write_text("edited")
    with pytest.raises(BotFault, match="has changed since"):
        saved.saved_entrant(out, "mine", entrant.version)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_named_and_no_bot_is_blamed(take, tmp_path, monkeypatch):
    def write_to_a_full_disk(entry, path):
        with open("/dev/full", "wb") as file:
            file.writelines(entry.chunks())

    monkeypatch.setattr(entries, "_write_file", write_to_a_full_disk)
    with pytest.raises(WorkError, match=f"No space left on device: {tmp_path}/results"):
        take("a.zip", WHOLE)


def test_requirements_are_compared_with_what_the_bot_will_find(take):
    met = (
        "# tools\r\nClick>=8 --hash=sha256:0\r\n--no-index\r\nx; os_name == 'nt'\r\nown_lib==2\r\n"
    )
    files = WHOLE | {"Own.Lib-2.0.dist-info/METADATA": ""}
    assert unmet_requirements(take("a.zip", files | {"requirements.txt": met})) is None
    unmet = f"{met}numpy==0.1\r\nabsent-package\r\n-e .".encode("utf-16")
    warning = unmet_requirements(take("a.zip", files | {"requirements.txt": unmet}))
    for part in ("not ==0.1", "absent-package is missing", "'-e .' can't be", "arena pack"):
        assert part in warning


def test_the_cause_that_may_be_published_does_not_hold_the_hand_ins_name(take, monkeypatch):
    def unreadable(path, file):
        raise PermissionError(13, "Permission denied", file)

    monkeypatch.setattr(entries, "file_entry", unreadable)
    with pytest.raises(BotFault, match="Ellen Moss") as fault:
        take("Ellen Moss/bot.py", KIT_BOT)
    assert fault.value.cause == "bot.py can't be read: Permission denied"
