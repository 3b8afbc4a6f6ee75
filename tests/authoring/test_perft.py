"""`arena perft`, against counts that an independent program made."""

import json

import pytest
from click.testing import CliRunner

from arena.cli import main
from tests.harness import ROOT
from tests.manual.pages import page

COUNTS = [
    ("ambush", "", [48, 2232, 207648]),
    ("capture-the-flag", "", [28, 784, 28112]),
    ("capture-the-flag-3p", "", [32, 1024, 32858]),
    ("martian-stratego", "RYGB RYGB", [7, 49, 413, 3481, 33626]),
    ("infiltrate", "SSMMLLL MMMLLL", [18, 216, 3240, 32400]),
]


def run(game, depth, start=""):
    return CliRunner().invoke(main, ["perft", game, str(depth), "--start", start])


def counts(game, depth, start=""):
    done = run(game, depth, start)
    assert done.exit_code == 0, done.output
    return {action: int(count) for action, count in map(str.split, done.stdout.splitlines())}


def vector(game):
    lines = (ROOT / "tests" / "vectors" / f"{game}.jsonl").read_text().splitlines()
    return json.loads(next(line for line in lines if '"forfeit"' not in line))


@pytest.mark.parametrize(("game", "start", "totals"), COUNTS)
def test_the_totals_are_the_known_ones(game, start, totals):
    for depth, total in enumerate(totals, 1):
        lines = counts(game, depth, start)
        assert lines.pop("total") == sum(lines.values()) == total
        assert len(lines) == totals[0]


def test_an_actions_count_is_the_total_one_decision_further_on():
    assert counts("ambush", 3)["S@c3"] == counts("ambush", 2, "S@c3")["total"]


def test_a_secret_decision_counts_once_with_every_pair_of_answers():
    assert counts("martian-stratego", 1)["RYGB"] == 24
    assert counts("martian-stratego", 2)["total"] == 24 * 24 * 7
    assert counts("martian-stratego", 2, "RYGB")["GBRY"] == 7


@pytest.mark.parametrize("game", ["ambush", "capture-the-flag-3p", "infiltrate"])
def test_it_follows_a_recorded_match_to_where_nothing_is_left(game):
    record = vector(game)
    actions = [action for _, action in record["actions"]]
    last = counts(game, 1, " ".join(actions[:-1]))
    assert [last["total"]] == record["trace"][-1]["legal"]
    assert counts(game, 2, " ".join(actions[:-1]))[actions[-1]] == 0
    assert counts(game, 1, " ".join(actions)) == {"total": 0}


@pytest.mark.parametrize(
    ("game", "start", "words"),
    [
        ("ambsh", "", "did you mean 'ambush'"),
        ("ambush", "S@c3 S@c3", "action 2, 'S@c3': c3 holds an opposing pyramid"),
        ("ambush", "forfeit S@c3", "action 2, 'S@c3': the game is over"),
        ("pyramid-ball", "", "too many actions to count"),
    ],
)
def test_what_cannot_be_counted_is_refused(game, start, words):
    done = run(game, 1, start)
    assert (done.exit_code, done.stdout) == (2, "")
    assert words in done.stderr


def test_the_manual_shows_what_it_prints():
    manual = page("looking-ahead.md")
    assert f'3 --start "RYGB RYGB"\n{run("martian-stratego", 3, "RYGB RYGB").stdout}```' in manual
