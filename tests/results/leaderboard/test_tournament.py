"""Leaderboards of real stores, through the API and `arena leaderboard`."""

import csv
import io
import json
import resource
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from arena.cli import main
from arena.model.errors import WorkError
from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.results.leaderboard import leaderboard_of, to_csv, write_csv
from arena.results.store import ORGANISER, Store, StoreWriter, Tournament
from referee.record import Record


def new_store(folder, games=("ambush",), bots="abc", pairing="round-robin", rating="batch"):
    store = StoreWriter.open(folder)
    store.save_tournament(
        Tournament(
            name="Cup",
            games=list(games),
            options={},
            pairing=pairing,
            rounds=1,
            time="none",
            seed=1,
            opening=0,
            rating=rating,
        )
    )
    store.enter([(bot, "1") for bot in bots])
    return store


def played(fixture, ranks, position=0):
    moves = {"actions": ((0, fixture.id),), "times_ms": (1.0,)}
    record = Record(game=fixture.game, ranks=ranks, bots=fixture.bots, match=fixture.id, **moves)
    return Played(fixture, position, record, True, {})


def alphabetical_matches(game="ambush"):
    """Three rounds in which the earlier letter always wins."""
    return [
        played(Fixture(game, tuple(pair), round), (1, 2) if pair[0] < pair[1] else (2, 1), place)
        for round in (1, 2, 3)
        for place, pair in enumerate(["ab", "ba", "ac", "ca", "bc", "cb"])
    ]


@pytest.fixture
def cup(tmp_path):
    with new_store(tmp_path, games=["ambush", "infiltrate"]) as store:
        store.add(alphabetical_matches() + alphabetical_matches("infiltrate"))
    return tmp_path


def leaderboard(folder, *options):
    return CliRunner().invoke(main, ["leaderboard", str(folder), *options])


@pytest.mark.parametrize("rating", ["batch", "online"])
def test_before_any_match_nobody_has_a_rank(tmp_path, rating):
    with new_store(tmp_path, games=["ambush", "infiltrate"], rating=rating) as store:
        blocks = leaderboard_of(store).blocks
    assert [block.game for block in blocks] == ["ambush", "infiltrate", "overall"]
    for block in blocks:
        assert [row[1:8] for row in block.rows] == [
            (None, bot, 25, 8.333, None, None, 0) for bot in "abc"
        ]
        assert block.notes == ("No matches have been played yet.",)
    assert leaderboard(tmp_path, "--crosstable", "--chances").exit_code == 0


@pytest.mark.parametrize("rating", ["batch", "online"])
def test_neither_finishing_order_nor_seeding_changes_the_csv(tmp_path_factory, rating):
    texts = set()
    for step in (1, -1):
        with new_store(tmp_path_factory.mktemp("cup"), bots="abc"[::step]) as store:
            store.add(alphabetical_matches()[::step])
            texts.add(to_csv(leaderboard_of(store, rating)))
    assert len(texts) == 1


def test_the_tournament_chooses_the_rating_unless_told_otherwise(tmp_path):
    with new_store(tmp_path, rating="online") as store:
        assert leaderboard_of(store).rating == "online"
        assert leaderboard_of(store, "batch").rating == "batch"


def test_a_withdrawn_bot_is_named_but_not_ranked(tmp_path):
    with new_store(tmp_path) as store:
        store.add(alphabetical_matches())
        store.withdraw("a", "copied code")
        (block,) = leaderboard_of(store).blocks
    assert [(row.bot, row.matches) for row in block.rows] == [("b", 6), ("c", 6)]
    assert "a is withdrawn, and its matches don't count." in block.notes
    assert "copied" not in str(block.notes)


def test_the_command_prints_the_file_that_is_written(cup):
    with Store.open(cup, ORGANISER) as store:
        write_csv(leaderboard_of(store), cup / "leaderboard.csv")
    printed = leaderboard(cup, "--format", "csv")
    assert printed.stdout_bytes == (cup / "leaderboard.csv").read_bytes()
    rows = list(csv.DictReader(io.StringIO(printed.stdout)))
    assert [(row["game"], row["bot"]) for row in rows] == [
        (game, bot) for game in ("ambush", "infiltrate", "overall") for bot in "abc"
    ]


def test_one_game_as_json(cup):
    (block,) = json.loads(leaderboard(cup, "--format", "json", "--game", "overall").stdout)[
        "blocks"
    ]
    assert block["rows"][0]["wins"] == 24
    assert block["crosstable"]["c"]["a"] == {"wins": 0, "draws": 0, "losses": 12}


def test_a_wrong_game_or_folder_is_bad_input(cup):
    misspelt = leaderboard(cup, "--game", "ambsh")
    assert (misspelt.exit_code, misspelt.stdout) == (2, "")
    assert "did you mean 'ambush'" in misspelt.stderr
    assert leaderboard(cup / "nothing").exit_code == 2


def test_a_full_disk_leaves_the_old_csv_whole(cup):
    with Store.open(cup, ORGANISER) as store:
        board = leaderboard_of(store)
    path = cup / "out" / "leaderboard.csv"
    path.parent.mkdir()
    path.write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(WorkError, match=r"could not write .*leaderboard\.csv"):
        try:
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
            write_csv(board, path)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_heavy_libraries_are_loaded_only_when_needed(cup):
    script = f"""
import pathlib, sys
from arena.results.leaderboard import leaderboard_of
from arena.results.store import Store
assert not {{"numpy", "scipy"}} & set(sys.modules)
leaderboard_of(Store.open(pathlib.Path({str(cup)!r})))
assert not {{"trueskill", "scipy.stats", "scipy.optimize", "grpc"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_an_anchor_is_asked_for_or_stored(cup):
    def rows(*options):
        text = leaderboard(cup, "--format", "csv", *options).stdout
        return [(r["mu"], r["sigma"]) for r in csv.DictReader(io.StringIO(text)) if r["bot"] == "c"]

    assert rows("--anchor", "c") == [("25.000", "0.000")] * 3 != rows()
    with StoreWriter.open(cup) as store:
        store.save_tournament(replace(store.tournament, anchor="c"))
    assert rows() == [("25.000", "0.000")] * 3 != rows("--anchor", "a")
    unknown = leaderboard(cup, "--anchor", "cc")
    assert unknown.exit_code == 2
    assert "the anchor 'cc' is not a bot here; did you mean 'c'" in unknown.stderr
