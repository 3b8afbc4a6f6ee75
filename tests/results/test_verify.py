"""`arena verify`, and the replay behind it."""

import json

import pytest
from click.testing import CliRunner

from arena.cli import main
from arena.model import decoding
from referee.registry import load_game
from referee.replay import decisions

GOOD = {
    "format": 1,
    "game": "ambush",
    "options": {},
    "actions": [[0, "S@c3"], [1, "forfeit"]],
    "ranks": [1, 2],
    "scores": [0, 0],
}
OURS = GOOD | {
    "match": "ambush-1",
    "bots": ["a", "b"],
    "time": "none",
    "times_ms": [0.5, 2],
    "opening": 1,
    "forfeits": [{"seat": 1, "reason": "crash", "detail": ""}],
}
STILL = ".../.../..."
LINE = json.dumps(GOOD)


def ball(*answers, **fields):
    actions = [[number % 2, answer] for number, answer in enumerate(answers)]
    return GOOD | {"game": "pyramid-ball", "actions": actions} | fields


def without(record, key):
    return {name: value for name, value in record.items() if name != key}


def run(data):
    return CliRunner().invoke(main, ["verify", "-"], input=data, catch_exceptions=False)


@pytest.mark.parametrize(
    "record",
    [
        GOOD,
        OURS,
        without(GOOD, "options"),
        GOOD | {"venue": {"city": ["Łódź"]}},
        GOOD | {"match": 7, "bots": [{"name": "a"}], "time": 1.5, "opening": "book", "forfeits": 1},
        GOOD | {"times_ms": [900, 100, 3], "opening": 12, "bots": ["a"], "forfeits": []},
        OURS | {"forfeits": [{"seat": 1, "reason": "bored"}]},
        ball(*[STILL, "foul"] * 3),
        ball(*["foul", "foul"] * 3, ranks=[1, 1]),
        ball("forfeit", "foul", ranks=[2, 1]),
        OURS | ball(*[STILL, "foul"] * 3, times_ms=[1] * 6, opening=0),
    ],
)
def test_a_valid_record_passes(record):
    result = run(json.dumps(record))
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr == "1 record: 1 valid, 0 invalid.\n"


@pytest.mark.parametrize(
    ("record", "why"),
    [
        (
            GOOD | {"actions": [[0, "S@c3"], [1, "S@c3"]]},
            "illegal action: action 2, 'S@c3' by seat 1: c3 holds an opposing pyramid",
        ),
        (GOOD | {"actions": [[0, "S@c3"], [1, "foul"]]}, "illegal action: action 2"),
        (ball("foul", "S", options={"toss": True}), "illegal action: action 1"),
        (ball("nonsense", "forfeit"), "illegal action: action 1"),
        (GOOD | {"actions": [[1, "forfeit"]]}, "wrong seat: action 1 is seat 0's, not seat 1's"),
        (ball(actions=[[1, "forfeit"], [0, STILL]]), "wrong seat: action 1"),
        (GOOD | {"actions": []}, "early end: the game is not over, and seat 0 owes action 1"),
        (ball("forfeit"), "early end: the game is not over, and seat 1 owes action 2"),
        (ball(*[STILL, "foul"] * 2), "early end"),
        (ball(*[STILL, "foul"] * 4), "late end: the game is over after action 6, but there are 8"),
        (GOOD | {"ranks": [2, 1]}, "wrong ranks: the record has [2, 1], but the rules give [1, 2]"),
        (GOOD | {"scores": [1, 0]}, "wrong scores"),
        (without(GOOD, "scores"), "wrong scores: the record has none"),
        (
            GOOD | {"game": "capture-the-flag", "actions": [[0, "forfeit"]], "ranks": [2, 1]},
            "wrong scores: the record has [0, 0], but the rules give none",
        ),
        (GOOD | {"game": "ambsh"}, "unknown game 'ambsh'; did you mean 'ambush'?"),
        (GOOD | {"options": {"toss": True}}, "ambush has no option 'toss'"),
        (ball(options={"turn_limit": 0}), "option turn_limit must be a whole number"),
        (ball(options={"turn_limit": [1]}), "option 'turn_limit' must be a single value"),
        (GOOD | {"format": 2}, "format 2 is not known"),
        (without(GOOD, "ranks"), '"ranks" is missing'),
        (GOOD | {"ranks": [True, 2]}, 'each item of "ranks"'),
        (GOOD | {"actions": [["0", "S@c3"]]}, 'each item of "actions"'),
        ([GOOD], "a record is a JSON object"),
        (OURS | {"bots": ["a"]}, '"bots" has 1 item(s) for 2 seats'),
        (OURS | {"times_ms": [1]}, '"times_ms" has 1 time(s) for 2 actions'),
        (OURS | {"times_ms": [1, -1]}, '"times_ms" has a time that is negative'),
        (OURS | {"opening": 3}, '"opening" is 3'),
        (OURS | {"forfeits": []}, '"forfeits" names the seats [], but the actions give [1]'),
    ],
)
def test_an_invalid_record_is_named_with_the_reason(record, why):
    result = run(f"{LINE}\n\n{json.dumps(record)}\n{LINE}\n")
    assert result.exit_code == 1
    (line,) = result.stdout.splitlines()
    assert line.startswith(f"line 3: {why}")
    assert result.stderr == "3 records: 2 valid, 1 invalid.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_files_saved_on_windows_are_read(encoding, tmp_path):
    file = tmp_path / "records.jsonl"
    file.write_bytes(f"\ufeff{LINE}\r\n \r\n{{\r\n\ufeff{LINE}".encode(encoding))
    result = CliRunner().invoke(main, ["verify", str(file)])
    assert result.stdout.startswith("line 3: broken JSON at character 2")
    assert result.stderr == "3 records: 2 valid, 1 invalid.\n"


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        (b'{"bots":["Jos\x81"]}', "broken text: character 14"),
        (b"\0\0\0\0", "broken JSON"),
        (b"[" * 100_000, "broken JSON"),
        (b"9" * 5000, "broken JSON"),
        (LINE[:-9].encode(), "broken JSON"),
    ],
    ids=["no character", "zeros", "deep", "long number", "cut short"],
)
def test_a_damaged_line_spoils_no_other(bad, why):
    result = run(bad + f"\n{LINE}\n".encode())
    assert result.stdout.startswith(f"line 1: {why}")
    assert result.stderr == "2 records: 1 valid, 1 invalid.\n"


def test_a_line_over_the_limit_is_skipped_whole(monkeypatch):
    monkeypatch.setattr(decoding, "LONGEST_LINE", 200)
    result = run(f"{LINE:200}\n{LINE:201}\n{LINE:1000}\n{LINE}")
    why = "the line is longer than the limit of 200 characters"
    assert result.stdout.splitlines() == [f"line 2: {why}", f"line 3: {why}"]
    assert result.stderr == "4 records: 2 valid, 2 invalid.\n"


@pytest.mark.parametrize("text", ["\x1b[2J\nline 9: forged\u2028\ud800", "x" * 10_000], ids=len)
def test_a_record_cannot_write_to_the_terminal(text):
    records = [GOOD | {"game": text}, GOOD | {"actions": [[0, text]]}, ball(options={"toss": text})]
    lines = run("\n".join(map(json.dumps, records))).stdout.splitlines()
    assert len(lines) == 3
    assert all(line.isprintable() and len(line) < 400 for line in lines)


def test_a_missing_file_is_bad_usage(tmp_path):
    result = CliRunner().invoke(main, ["verify", str(tmp_path / "nothing.jsonl")])
    assert result.exit_code == 2
    assert "nothing.jsonl" in result.stderr


def test_an_unfinished_match_is_walked_to_its_last_whole_decision():
    game = load_game("pyramid-ball")
    actions = [(0, STILL), (1, STILL), (0, "foul"), (1, "nnn/.../..."), (0, STILL)]
    first, second = decisions(game, actions)
    assert (first.before, first.after) == (game.start(), second.before)
    assert (second.index, second.seats, second.actions) == (2, (0, 1), ("foul", "nnn/.../..."))


def test_an_array_is_read_record_by_record():
    result = run(json.dumps([GOOD, GOOD | {"game": "chess"}, GOOD], indent=2))
    assert result.stdout.startswith("record 2: ")
    assert result.stderr == "3 records: 2 valid, 1 invalid.\n"
