"""`arena analyse`, what it keeps, and what reads that."""

import html
import json
import re
import shlex
import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

import arena
from arena.analysis import work
from arena.cli import main
from arena.results.store import Store, StoreWriter
from arena.results.store.analyses import kept_analysis
from arena.results.store.folder import locked
from tests import harness
from tests.analysis.games import GUESS
from tests.harness import ROOT, records, stored


def run(line, *more, status=0):
    done = CliRunner().invoke(main, [*shlex.split(line), *map(str, more)], catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done


def printed(line, *more):
    return json.loads(run(f"{line} --format json", *more).stdout)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    out = tmp_path_factory.mktemp("played")
    bots = ["random", "level5"]
    arena.run_tournament(games=["ambush"], bots=bots, rounds=1, seed=1, workers=1, out=out)
    return out


@pytest.fixture
def match(played, tmp_path, monkeypatch):
    shutil.copytree(played, tmp_path / "results")
    monkeypatch.chdir(tmp_path)
    return stored(played)[0]


def test_a_match_as_json_and_as_text(match, played):
    judged = printed(f"analyse results {match.id[:6]} --level 6")
    assert list(judged[0]) == ["index", "seat", "action", "best", "value", "loss"]
    assert [[one["seat"], one["action"]] for one in judged] == records(played)[0]["actions"]
    worst = max((j for j in judged if match.ranks[j["seat"]] == 2), key=lambda one: one["loss"])
    ending = run(f"analyse results {match.id} --level 6").stdout.split("What decided")[1]
    assert f"{worst['index'] + 1}. random played {worst['action']}, " in ending


def test_a_bots_costliest_decisions_and_the_command_that_puts_it_back(match):
    worst, own = printed("analyse results --bot random --level 6"), []
    for each in printed("show results"):
        judged = printed(f"analyse results {each['match']} --level 6")
        own += [one["loss"] for one in judged if each["bots"][one["seat"]] == "random"]
    assert [one["loss"] for one in worst] == sorted(filter(None, own), reverse=True)[:10]
    assert worst[0]["debug"] in run("analyse results --bot random --level 6").stdout
    asked = harness.arena(worst[0]["debug"].removeprefix("arena ")).stdout
    assert f"{worst[0]['index'] + 1}. " in asked and worst[0]["action"] in asked


def test_it_is_kept_through_a_backup_and_an_erasure(match, monkeypatch, tmp_path):
    first = printed(f"analyse results {match.id} --level 6")
    run("backup results --out copy")
    run("erase copy random --yes")
    monkeypatch.setattr(work, "judge_record", lambda *_: [])
    renamed = next(one for one in stored(tmp_path / "copy") if one.row == match.row)
    assert renamed.id != match.id and printed(f"analyse copy {renamed.id} --level 6") == first
    with closing(sqlite3.connect("copy/arena.db")) as database:
        assert "random" not in str(database.execute("SELECT * FROM analyses").fetchall())
    assert printed(f"analyse results {match.id} --level 5") == []
    monkeypatch.setitem(work.BUILTIN_REVISIONS, "level", -1)
    assert printed(f"analyse results {match.id} --level 6") == []


def test_a_folder_of_an_older_format_is_left_as_it_is(tmp_path):
    folder = shutil.copytree(ROOT / "tests/formats/2", tmp_path / "old")
    before = (folder / "arena.db").read_bytes()
    match = next(one for one in stored(folder) if not any(one.reasons))
    assert printed("analyse --level 5", folder, match.name)
    assert (folder / "arena.db").read_bytes() == before


@pytest.mark.slow
def test_it_is_kept_while_a_run_writes_to_the_folder(match, tmp_path):
    folder = tmp_path / "results"
    with locked(folder), StoreWriter.open(folder) as writer:
        writer.save_run("running", 2, 4)
        assert "Warning" not in run("analyse results --bot random --level 5").stderr
        writer.save_run("running", 3, 4)
        assert kept_analysis(writer, writer.record(match)).level == 5


def test_a_report_shows_what_is_kept(match, tmp_path):
    run(f"analyse results {match.id} --level 6")
    run("report results --out site")
    pages = {page.stem: page.read_text() for page in (tmp_path / "site/matches").iterdir()}
    assert [name for name, page in pages.items() if "Show the better move" in page] == [match.id]
    assert not any("Analyse this" in page or "Play on" in page for page in pages.values())


def test_feedback_has_the_three_worst_each_with_its_replay(match, tmp_path):
    run("feedback results --out out")
    home = tmp_path / "out/random"
    listed = (home / "index.html").read_text().split("Costliest decisions")[1].split("</ol>")[0]
    shown = re.findall(r"played <code>(.*?)</code>.*?matches/(\w+).html#move=(\d+)", listed, re.S)
    worst = printed("analyse results --bot random --level 7")[:3]
    assert [(html.unescape(action), id, int(move)) for action, id, move in shown] == [
        (one["action"], one["match"], one["index"] + 1) for one in worst
    ]
    assert "Show the better move" in (home / f"matches/{worst[0]['match']}.html").read_text()


@pytest.mark.slow
def test_a_game_in_one_file_is_analysed_only_when_it_is_named(tmp_path):
    (tmp_path / "guess.py").write_text(GUESS)
    record = {"format": 1, "game": "guess", "actions": [[-1, "red"], [0, "black"]], "ranks": [2, 1]}
    (tmp_path / "all.json").write_text(json.dumps([record], indent=2))
    line = ["analyse all.json --bot", "seat 0"]
    assert "--game" in harness.arena(*line, cwd=tmp_path, status=2).stderr
    said = harness.arena(*line, "--game", "guess.py", cwd=tmp_path).stdout
    assert "Better was red" in said and "BOT --seat 0 --move 1 --game guess.py" in said


def test_a_game_with_no_way_to_guess_its_secrets_says_so(tmp_path):
    game, out = ROOT / "tests/game_files/bluff.py", tmp_path / "results"
    arena.run_tournament(games=[game], bots=["random", "random"], rounds=1, workers=1, out=out)
    match = stored(out)[0]
    assert "imagine" in run("analyse", out, match.id, status=2).stderr
    run("feedback", out, "--out", tmp_path / "out")
    with Store.open(out) as store:
        assert kept_analysis(store, store.record(match)) is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("analyse results", "give a MATCH or --bot"),
        ("analyse results zz", "has no match 'zz'"),
        ("analyse results --bot randon", "random"),
        ("analyse results --bot random --level 11", "--level"),
        ("analyse nowhere --bot random", "holds no tournament"),
        ("show results --lost", "--lost needs --bot"),
        ("show results --compact", "need a MATCH"),
    ],
)
def test_bad_input_is_named(match, line, cause):
    assert cause in run(line, status=2).stderr


def test_show_lists_a_bots_losses_and_a_matchs_moves(match, played):
    for bot in match.bots:
        lost = [r["match"] for r in records(played) if r["ranks"][r["bots"].index(bot)] > 1]
        assert [one["match"] for one in printed(f"show results --bot {bot} --lost")] == lost
    moves = re.findall(r"\d+\. (\w+) (\S+)", run(f"show results {match.id} --compact").stdout)
    assert moves == [(match.bots[seat], action) for seat, action in records(played)[0]["actions"]]


@pytest.mark.parametrize("name", ["all.json", "all.txt"])
@pytest.mark.parametrize("indent", [None, 2])
def test_show_reads_the_array_that_verify_reads(match, played, tmp_path, name, indent):
    (tmp_path / name).write_text(json.dumps(records(played), indent=indent))
    run("verify", name)
    assert [one["ranks"] for one in printed("show", name)] == [r["ranks"] for r in records(played)]
