"""The viewers, given a file of records in place of a results folder."""

import json

import pytest

from arena.model.errors import InputError
from arena.results.record_file import as_results
from arena.results.store import Store
from arenabot.learning import gymnasium_env
from tests.arenabot.learning.playing import play_alone
from tests.harness import ROOT, arena


def episode(game):
    env = gymnasium_env(game, seat=0)
    play_alone(env, env.reset(seed=1)[0])
    return env.record()


def saved(tmp_path, *records):
    path = tmp_path / "episodes.jsonl"
    path.write_text("".join(f"{json.dumps(record)}\n\n" for record in records))
    return path


def test_an_environments_matches_are_listed_shown_and_replayed(tmp_path):
    records = episode("ambush"), episode("pyramid-ball"), episode("ambush")
    path = saved(tmp_path, *records)
    lines = arena("show", path).stdout.splitlines()[1:]
    assert len(lines) == 3
    assert all("learner v opponent_1" in line for line in lines)
    match = lines[0].split()[0]
    assert f"learner (seat 0): {records[0]['actions'][0][1]}" in arena("show", path, match).stdout

    arena("report", path, "--out", tmp_path / "site")
    (replay,) = (tmp_path / "site").rglob(f"{match}.html")
    assert "<svg" in replay.read_text()


def test_records_with_no_names_or_the_same_name_twice(tmp_path):
    foreign = json.loads((ROOT / "tests/vectors/ambush.jsonl").read_text().splitlines()[0])
    path = saved(tmp_path, foreign, episode("ambush") | {"bots": ["me", "me"]})
    with as_results(path) as folder, Store.open(folder) as store:
        names = [match.bots for match in store.matches()]
    assert names == [("seat 0", "seat 1"), ("me seat 0", "me seat 1")]
    assert not folder.exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [({"ranks": [2, 2]}, "line 3: wrong ranks"), ({"time": "soon"}, "line 3: 'soon' is not")],
)
def test_a_bad_record_is_named(tmp_path, change, message):
    path = saved(tmp_path, episode("ambush"), episode("ambush") | change)
    with pytest.raises(InputError, match=message), as_results(path):
        pass


def test_an_empty_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="has no records"), as_results(saved(tmp_path)):
        pass


def test_an_array_of_records_opens_too(tmp_path):
    path = tmp_path / "episodes.json"
    path.write_text(json.dumps([episode("ambush")] * 2, indent=2))
    with as_results(path) as folder, Store.open(folder) as store:
        assert [match.round for match in store.matches()] == [1, 2]


LONG = "x" * 5_000_000


@pytest.mark.parametrize(
    "change",
    [
        {"bots": [LONG, "b"]},
        {"game": LONG},
        {"match": LONG},
        {"time": "1" * 5000 + "s"},
        {"options": {LONG: 1}},
        {"actions": [[0, LONG]]},
        {"forfeits": [{"seat": 0, "reason": "crash", "detail": LONG}]},
        {"notes": [{"index": 0, "seat": 0, "text": LONG}]},
        {"parameters": [{LONG: 1}, {}]},
        {"ranks": [1] * 5000},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_record_with_something_huge_in_it_is_refused_in_few_words(tmp_path, change):
    path = saved(tmp_path, episode("ambush") | change)
    with pytest.raises(InputError, match=r"line 1: .*the limit of") as refused, as_results(path):
        pass
    assert len(str(refused.value)) < 500


def test_too_many_players_are_refused(tmp_path):
    match = {"format": 1, "game": "theirs", "actions": [], "ranks": [1, 2]}
    path = saved(tmp_path, *(match | {"bots": [f"a{n}", f"b{n}"]} for n in range(1001)))
    with pytest.raises(InputError, match="2,002 players"), as_results(path):
        pass
