"""`--move` for `arena show` and `arena debug`."""

import json
import re

import pytest

from tests.check.checking import write_bot
from tests.harness import arena, records

NOTING = (
    "turn.note(f'{len(turn.history)} so far, {turn.time_left and round(turn.time_left)} s', 1.5)"
)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moves")
    write_bot(folder, NOTING, name="mine.py")
    line = "run --game ambush --game pyramid-ball --bot random --bot mine.py --time 500s+100s"
    arena(f"{line} --rounds 1 --seed 1 --option turn_limit=3", cwd=folder)
    second = {r["game"]: r for r in records(folder / "results") if r["bots"][1] == "mine"}
    return folder, second


def run(played, command, rest, game="ambush", status=0):
    folder, matches = played
    done = arena(f"{command} results {matches[game]['match']} {rest}", cwd=folder, status=status)
    return done.stderr if status else done.stdout


def test_show_prints_one_position_with_the_actions_that_reach_it(played):
    actions = [action for _, action in played[1]["ambush"]["actions"]]
    shown = run(played, "show", "--move 3")
    assert shown.splitlines()[1] == " ".join(actions[:3])
    assert f"Next: 4. mine (seat 1): {actions[3]}\n   value 1.5\n   note: 3 so far" in shown
    found = json.loads(run(played, "show", "--move 3 --format json"))
    assert (found["actions"], found["to_act"]) == (actions[:3], [1])
    assert found["diagram"] in shown and found["diagram"] in run(played, "show", "")
    assert f"has moves 0 to {len(actions)}, not 999" in run(played, "show", "--move 999", status=2)


@pytest.mark.parametrize(
    ("flag", "clock"), [("", "700"), ("--time none", "None"), ("--time 40s/move", "40")]
)
def test_debug_asks_for_one_decision_with_the_clock_that_it_had(played, flag, clock):
    shown = run(played, "debug", f"mine.py --move 5 {flag}")
    assert "mine is in seat 1" in shown and "of 1 decision" in shown
    assert re.findall(r"note: (.*)", shown) == [f"5 so far, {clock} s"]
    assert re.search(r"\[\d+\.\d+ ms", shown)


def test_either_action_of_a_secret_decision_names_that_decision(played):
    last = len(played[1]["pyramid-ball"]["actions"])
    for move in last - 2, last - 1:
        shown = run(played, "debug", f"mine.py --move {move}", "pyramid-ball")
        assert f"note: {last - 2} so far" in shown and f"\n{last}. " in shown


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("mine.py --move 4", "random decides, in seat 0; give --move 3 or --move 5 or --seat 0"),
        ("greedy", "no bot named 'greedy', so give --seat"),
        ("mine.py --time soon", "--time: 'soon' is not a time control"),
    ],
)
def test_debug_says_what_to_give(played, rest, cause):
    assert cause in run(played, "debug", rest, status=2)
