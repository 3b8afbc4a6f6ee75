import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from arena.model.errors import InputError
from arena.model.fixture import Fixture
from arena.model.results import Played, Result, Tally, fingerprint
from arena.store import Store, StoreWriter, schema
from referee.match import Match
from referee.record import Forfeit, Record
from referee.registry import load_game
from tests.harness import ROOT, arena, records

FORMAT_1 = ROOT / "tests" / "formats" / "1"


def played(round, bots=("a", "b"), action="S@a1", ranks=(1, 2), forfeits=()):
    fixture = Fixture("ambush", bots, round)
    record = Record(
        game="ambush",
        actions=((0, action),),
        ranks=ranks,
        match=fixture.id,
        bots=bots,
        times_ms=(2.0,),
        forfeits=forfeits,
    )
    return Played(fixture, 0, record, True, {})


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "old")


def test_a_match_s_id_never_changes():
    assert Fixture("ambush", ("a", "b"), 1).id == "90c5a34e9c8f2ef0"


def test_a_fixture_is_stored_once(tmp_path):
    with StoreWriter.open(tmp_path) as store:
        store.add([played(1), played(1, ranks=(2, 1))])
        store.add([played(1)])
        assert [match.ranks for match in store.matches()] == [(1, 2)]


def test_a_decision_counts_however_quick_and_a_drawn_action_does_not(tmp_path):
    game = load_game("ambush")
    match = Match(game, None, opening=3)
    match.begin()
    while not match.over:
        for seat in match.take_unasked():
            match.answer(seat, game.random_action(match.state, seat, Random(1)), 0)
    fixture = Fixture("ambush", ("a", "b"), 1)
    with StoreWriter.open(tmp_path) as store:
        store.add([Played(fixture, 0, match.record(fixture.id, fixture.bots), True, {})])
        assert sum(store.time_used(bot)["ambush"][0] for bot in "ab") == len(match.actions) - 3


def test_the_running_totals_always_agree_with_the_records(tmp_path):
    random = Random(1)
    with StoreWriter.open(tmp_path) as store:
        for _ in range(150):
            action, ranks = random.choice([("x", (1, 2)), ("y", (1, 2)), ("z", (1, 1))])
            forfeits = random.choice([(), (), (Forfeit(1, "crash", ""),)])
            bots = tuple(random.sample("abc", 2))
            store.add([played(random.randrange(9), bots, action, ranks, forfeits)])
            if random.random() < 0.3:
                store.set_aside(random.choices(list(store.matches()), k=2), "why not")
        store.withdraw("c", "left")
        counting = [Record.from_json(line) for line in store.exported()]
        matches = Counter(map(Result.of, counting))
        games = {(Result.of(record), fingerprint(record) or record.match) for record in counting}
        distinct = Counter(result for result, _ in games)
        assert matches != distinct
        assert set(store.tallies()) == {Tally(r, matches[r], distinct[r]) for r in matches}
        total = sum(store.time_used(bot).get("ambush", (0, 0))[1] for bot in "abc")
        assert total == 2.0 * len(counting)


def test_format_1_opens_whole(old):
    assert arena("export", old).stdout == (old / "export.jsonl").read_text()
    table = arena("leaderboard --format csv", old).stdout
    assert table.splitlines() == (old / "leaderboard.csv").read_text().splitlines()
    assert "SET ASIDE (void: a test)" in arena("show", old).stdout


def test_format_1_resumes(old):
    before = records(old)
    assert "Playing 1 match " in arena("run --workers 1 --out .", cwd=old).stderr
    assert all(record in records(old) for record in before)


def test_a_migration_is_applied_by_a_writer_and_only_imagined_by_a_reader(old, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE later (x)"])
    untouched = (old / "arena.db").read_bytes()
    with Store.open(old) as store:
        assert store._db.execute("SELECT count(*) FROM later").fetchone() == (0,)
        before = list(store.exported())
    assert (old / "arena.db").read_bytes() == untouched
    with StoreWriter.open(old) as store:
        assert list(store.exported()) == before
    monkeypatch.undo()
    with pytest.raises(InputError, match="upgrade the arena"):
        Store.open(old)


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
