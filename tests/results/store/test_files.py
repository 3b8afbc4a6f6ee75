"""The database as a file: cut, copied, backed up, read-only, or somebody else's."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from arena.cli import main
from arena.model.errors import InputError
from arena.results.store import Store, StoreWriter
from arena.results.store.backup import back_up
from arena.results.store.folder import locked
from tests.harness import ROOT
from tests.results.store.test_store import played, writing

COMMANDS = (
    *("export .", "show .", "leaderboard .", "report . --out pages", "run --out ."),
    *("void . 183e --reason x", "backup . --out ../copy", "rulings ."),
)


@pytest.mark.parametrize("lost", [1, 983, 4096, 50_000])
@pytest.mark.parametrize("migrated", [False, True])
def test_every_command_says_that_a_cut_database_is_damaged(tmp_path, monkeypatch, lost, migrated):
    folder = shutil.copytree(ROOT / "tests" / "formats" / "1", tmp_path / "cut")
    if migrated:
        StoreWriter.open(folder).close()
    cut = (folder / "arena.db").read_bytes()[:-lost]
    (folder / "arena.db").write_bytes(cut)
    monkeypatch.chdir(folder)
    for command in COMMANDS:
        done = CliRunner().invoke(main, command)
        assert (done.exit_code, "arena.db is damaged" in done.output) == (2, True), command
    assert (folder / "arena.db").read_bytes() == cut


def test_damage_in_the_middle_is_named_when_it_is_met(tmp_path):
    with writing(tmp_path) as store:
        store.add([played(round) for round in range(300)])
    whole = (tmp_path / "arena.db").read_bytes()
    page = whole.index(played(150).record.to_json()[:40].encode()) // 4096 * 4096
    (tmp_path / "arena.db").write_bytes(whole[:page] + bytes(4096) + whole[page + 4096 :])
    with pytest.raises(InputError, match="is damaged"), Store.open(tmp_path) as store:
        list(store.exported())


def test_a_bare_copy_made_during_a_run_is_refused_and_a_backup_is_whole(tmp_path):
    folder, bare = tmp_path / "results", tmp_path / "bare"
    bare.mkdir()
    with locked(folder), writing(folder) as store:
        store.save_run("running", 0, 9)
        store.add([played(1), played(2)])
        (folder / "entrants" / "a").mkdir(parents=True)
        (folder / "entrants" / "a" / "v1.zip").write_text("its files")
        assert back_up(folder, tmp_path / "backup") == 2
        shutil.copy(folder / "arena.db", bare)
        (with_log := shutil.copytree(folder, tmp_path / "with log") / "arena.lock").unlink()
    for _ in range(2):
        with Store.open(with_log.parent) as store:
            assert store.total() == 2
    with pytest.raises(InputError, match=r"without the arena\.db-wal.*arena backup"):
        Store.open(bare)
    assert {path.name for path in (tmp_path / "backup").iterdir()} == {"arena.db", "entrants"}
    assert (tmp_path / "backup" / "entrants" / "a" / "v1.zip").read_text() == "its files"
    with Store.open(tmp_path / "backup") as store:
        assert (len(list(store.exported())), store.run().state) == (2, "interrupted")
    for out, cause in ((tmp_path / "backup", "in the way"), (folder / "copy", "inside")):
        with pytest.raises(InputError, match=cause):
            back_up(folder, out)


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it becomes nobody for a while."""
    user = os.geteuid()
    (folder / "arena.db").chmod(0o444)
    folder.chmod(0o555)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o700)


def test_a_folder_whose_reader_outlasted_its_writer_opens_read_only():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with locked(folder), writing(folder) as writer:
            writer.add([played(1)])
            reader = Store.open(folder)
        reader.close()
        with read_only(folder), Store.open(folder) as store:
            assert len(list(store.exported())) == 1


def test_what_is_not_ours_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "arena.db"
    with pytest.raises(InputError, match="holds no tournament"):
        Store.open(tmp_path)
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE recipes (name)")
    for content in (path.read_bytes(), b"not a database at all" * 100):
        path.write_bytes(content)
        with pytest.raises(InputError, match="not an arena database"):
            StoreWriter.open(tmp_path)
        assert path.read_bytes() == content
