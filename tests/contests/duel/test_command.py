"""`arena duel` with real bots."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from arena.cli import main
from arena.results.store import ORGANISER, Store

ALWAYS_THE_FIRST_ACTION = """
from arenabot import Bot, run

class First(Bot):
    def act(self, turn):
        return turn.legal_actions[0]

run(First)
"""


def duel(folder, *arguments):
    command = [sys.executable, "-m", "arena", "duel", "ambush", *arguments, "--time", "none"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.slow
def test_one_verdict_with_any_number_of_workers_and_from_kept_matches(tmp_path):
    question = ["a=random", "b=random", "--seed", "1", "--elo1", "200"]
    one = duel(tmp_path, *question, "--workers", "1")
    assert one.returncode == 0, one.stderr
    assert one.stdout.startswith("a is not stronger than b by 200 Elo (H0 accepted): Elo ")
    assert one.stdout.count("\n") == 1
    assert list(tmp_path.iterdir()) == []

    two = duel(tmp_path, *question, "--workers", "2", "--out", "kept")
    assert two.stdout == one.stdout
    with Store.open(tmp_path / "kept", ORGANISER) as store:
        kept = list(store.matches())
    same_place = ["--time", "none", "--out", str(tmp_path / "kept")]
    again = CliRunner().invoke(main, ["duel", "ambush", *question, *same_place])
    assert again.stdout == one.stdout

    other = CliRunner().invoke(main, ["duel", "ambush", "random", "greedy", *same_place])
    assert (other.exit_code, "holds other matches" in other.stderr) == (2, True)
    with Store.open(tmp_path / "kept", ORGANISER) as store:
        assert list(store.matches()) == kept


@pytest.mark.slow
def test_deterministic_bots_get_no_verdict_and_are_pointed_to_opening(tmp_path):
    (tmp_path / "first.py").write_text(ALWAYS_THE_FIRST_ACTION)
    result = duel(tmp_path, "first.py", "first.py", "--workers", "1")
    assert result.stdout.startswith("Inconclusive as the bots keep repeating")
    assert "only 2 of 42 matches differ" in result.stderr
    assert "--opening" in result.stderr


def test_a_bot_that_cannot_start_gets_its_traceback_and_no_verdict(tmp_path):
    (tmp_path / "broken.py").write_text("raise ValueError('a typo')")
    result = duel(tmp_path, "broken.py", "random", "--workers", "1")
    assert result.returncode == 1
    assert result.stdout.startswith("Inconclusive as a bot can't play")
    assert "ValueError: a typo" in result.stderr


@pytest.mark.slow
def test_a_bot_that_could_not_start_gets_another_chance_on_resuming(tmp_path):
    model = tmp_path / "data" / "model"
    (tmp_path / "needy.py").write_text(f"open({str(model)!r})\n{ALWAYS_THE_FIRST_ACTION}")
    question = ["needy.py", "random", "--workers", "1", "--max-matches", "8", "--out", "kept"]
    assert duel(tmp_path, *question).returncode == 1
    model.parent.mkdir()
    model.touch()
    assert "can't play" not in duel(tmp_path, *question).stdout
    with Store.open(tmp_path / "kept", ORGANISER) as store:
        assert {match.reasons for match in store.matches(set_aside=False)} == {(None, None)}
        assert list(store.matches(set_aside=True))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("capture-the-flag-3p random search", "--bot random --bot search --bot greedy"),
        ("ambsh random random", "did you mean 'ambush'?"),
        ("ambush random gredy", "did you mean 'greedy'?"),
        ("ambush random random --elo0 20", "must be below --elo1"),
        ("ambush random random --max-matches 1", "--max-matches"),
    ],
)
def test_bad_input(arguments, message):
    result = CliRunner().invoke(main, ["duel", *arguments.split()])
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
