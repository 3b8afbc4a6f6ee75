"""Every released format opens whole and resumes. `tests/formats/N` was written by format N."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from arena.ladder.store.keys import KeyTable
from arena.ladder.store.uploads import UploadTable
from arena.model.errors import InputError, WorkError
from arena.results.leaderboard import leaderboard_of
from arena.results.store import ORGANISER, Store, StoreWriter, schema
from arena.results.store.formats import one
from tests.harness import ROOT, arena, records

FORMATS = ROOT / "tests" / "formats"


@pytest.fixture(params=sorted(path.name for path in FORMATS.glob("[0-9]")))
def stored(request, tmp_path):
    return shutil.copytree(FORMATS / request.param, tmp_path / "stored")


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FORMATS / "1", tmp_path / "old")


def definitions(database):
    with closing(database):
        return sorted(database.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"))


def test_it_opens_whole(stored):
    assert arena("export --private", stored).stdout == (stored / "export.jsonl").read_text()
    table = arena("leaderboard --format csv", stored).stdout
    kept = (stored / "leaderboard.csv").read_text()
    # Ratings are derived, and a better model may move them.
    assert sorted(line.split(",")[7:] for line in table.splitlines()) == sorted(
        line.split(",")[7:] for line in kept.splitlines()
    )
    assert "SET ASIDE (void: a test)" in arena("show", stored).stdout


def test_it_resumes(stored):
    before = records(stored)
    assert "Playing 1 match " in arena("run --workers 1 --out .", cwd=stored).stderr
    assert all(record in records(stored) for record in before)


def test_format_2_keeps_its_logs_notes_rulings_and_hand_ins(tmp_path):
    with Store.open(shutil.copytree(FORMATS / "2", tmp_path / "two"), ORGANISER) as store:
        match = next(store.matches(bot="Zoë", opponent="bob", set_aside=False))
        assert store.log(match, "Zoë")[0] == (0, "thinking\n")
        assert store.record(match).notes[0].text == "at random"
        assert [ruling.reason for ruling in store.rulings()] == ["it left", "a test", ""]
        assert [(each.name, each.kind) for each in store.left_out()] == [("essay", "not a bot")]
        assert (store.is_frozen, store.run()[:3]) == (True, ("finished", 12, 12))
        assert not store.tournament.publish_errors


def test_a_ladder_of_format_2_keeps_its_keys_uploads_and_standings(tmp_path):
    with Store.open(shutil.copytree(FORMATS / "2-ladder", tmp_path / "ladder"), ORGANISER) as store:
        assert "bo" in KeyTable(store).names()
        assert store._db.execute("SELECT name FROM ladder_keys WHERE hash = ?", [b"bo"]).fetchone()
        assert UploadTable(store).accepted_versions("cy") == ["v4", "v3"]
        rows = leaderboard_of(store).blocks[-1].rows
        assert {row.bot: row.matches for row in rows} == {"ann": 14, "bo": 8, "cy": 6}


@pytest.mark.skipif(sqlite3.sqlite_version_info < (3, 35), reason="it can't parse format 1")
def test_the_first_step_still_makes_format_1(old):
    made = sqlite3.connect(":memory:")
    made.executescript(one.TABLES + one.TRIGGERS)
    assert definitions(made) == definitions(sqlite3.connect(old / "arena.db"))


def test_a_new_database_is_like_a_migrated_one_and_names_its_conflict_targets(stored, tmp_path):
    StoreWriter.open(stored).close()
    StoreWriter.open(tmp_path).close()
    new = definitions(sqlite3.connect(tmp_path / "arena.db"))
    assert new == definitions(sqlite3.connect(stored / "arena.db"))
    assert not [name for name, sql in new if "ON CONFLICT DO" in sql]


def test_format_1_s_reasons_become_private_and_its_rulings_can_be_undone(old):
    with StoreWriter.open(old) as store:
        aside = list(store.matches(set_aside=True))
        assert {match.set_aside for match in aside} == {"void", "left was withdrawn"}
        assert [entrant.withdrawn for entrant in store.entrants()][-1] == "left was withdrawn"
        assert [ruling.kind for ruling in store.rulings()] == ["void", "withdraw"]
        assert all(store.why_set_aside(match) != match.set_aside for match in aside)
        assert (store.tournament.kind, store.run().state) == ("tournament", "interrupted")
        for match in aside:
            store.unvoid(match, "") if match.set_aside == "void" else store.readmit("left", "")
        assert not list(store.matches(set_aside=True))


def test_a_writer_migrates_the_file_and_a_reader_a_copy(old, monkeypatch):
    untouched = (old / "arena.db").read_bytes()
    with Store.open(old, ORGANISER) as store:
        before = list(store.exported())
    assert (old / "arena.db").read_bytes() == untouched
    with StoreWriter.open(old) as store:
        assert list(store.exported()) == before
        store.withdraw("bob", "a test")
    with Store.open(old, ORGANISER) as store:
        assert len(list(store.exported())) < len(before)
    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
    with pytest.raises(InputError, match="upgrade the arena"):
        Store.open(old)


def test_a_migration_that_fails_leaves_the_old_format(old, monkeypatch):
    untouched = (old / "arena.db").read_bytes()
    steps = [lambda database: database.execute("DELETE FROM seats"), "SELECT * FROM nowhere"]
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, steps])
    with pytest.raises(WorkError, match="nowhere"):
        StoreWriter.open(old)
    assert (old / "arena.db").read_bytes() == untouched


def test_too_old_an_sqlite_is_named(old, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(WorkError, match=r"needs SQLite 3\.34 or later"):
        Store.open(old)
