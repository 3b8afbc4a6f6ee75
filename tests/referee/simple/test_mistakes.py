"""A mistake in a game's file gets its line and a plain message when the file is named."""

import pytest

from referee.registry import UnknownGame, named_game
from tests.game_files import BLUFF, CLIMB, IMAGINE, variant

START = 'return {"steps": [0, 0], "mover": 0, "roll": None}'
TO_ACT = 'return (state["mover"],) if state["roll"] else (CHANCE,)'
OUTCOMES = "return {str(pips): 1 for pips in range(1, 7)}"
LEGAL = 'return ["climb", "push"] if state["steps"][1 - seat] else ["climb"]'
CLIMBS = 'steps[mover] += state["roll"]'
RANKS = 'return (1, 2) if state["steps"][0] >= 20 else (2, 1)'

# What is replaced, by what; the text of the line that is named; and part of the message.
MISTAKES = [
    ("def start(self):", "def start(self)", "def start", "SyntaxError"),
    ("import CHANCE,", "import CHANGE,", "CHANGE", "ImportError"),
    ("from referee", "import helpers\nfrom referee", "helpers", "the files beside it"),
    ("from referee", "exit(0)\nfrom referee", "exit(0)", "SystemExit"),
    ('id = "climb"', "", "class Climb", "needs an id"),
    ('id = "climb"', 'id = "../up"', "class Climb", "needs an id"),
    ('id = "climb"', 'id = "climb"\n    seats = 1', "class Climb", "from 2 up"),
    ('id = "climb"', 'id = "climb"\n    most_decisions = 9', "class Climb", "must be a method"),
    ("def ranks", "def rank", "class Climb", "needs the method ranks"),
    ("def outcomes", "def dice", "def to_act", "needs outcomes"),
    ("(self, state, seat)", "(self, state)", "def legal_actions", "takes 2 positional"),
    (START, "pass", "def start", "must return a state"),
    (START, START.replace("None", "object()"), "def start", "no plain data"),
    (TO_ACT, TO_ACT.replace('"],)', '"])'), "def to_act", "must return a tuple of seats"),
    (TO_ACT, TO_ACT.replace('state["mover"]', "2"), "def to_act", "seats from 0 to 1"),
    (TO_ACT, "return ()", "def to_act", "over before it begins"),
    (OUTCOMES, OUTCOMES.replace("str(pips)", "pips"), "def outcomes", "use str()"),
    (OUTCOMES, 'return ["1", "2"]', "def outcomes", "{action: weight}"),
    (OUTCOMES, 'return {"1": 2, "2": -1}', "def outcomes", "no weight below 0"),
    (LEGAL, "return []", "def legal_actions", "needs an action"),
    (LEGAL, 'return "climb"', "def legal_actions", "a list of strings"),
    (LEGAL, 'return ["forfeit"]', "def legal_actions", "not 'forfeit'"),
    (LEGAL, 'yield state["nothing"]', "nothing", "KeyError: 'nothing'"),
    (LEGAL, f'state["roll"] += 1\n        {LEGAL}', "def legal_actions", "Only advance may"),
    (CLIMBS, 'steps[mover] += state["rol"]', '"rol"', "KeyError: 'rol'"),
    (CLIMBS, 'steps[mover] += __import__("random").random()', "def advance", "to CHANCE"),
    (RANKS, "return (0, 1)", "def ranks", "(1, 2) is a win for seat 0"),
    (RANKS, "return None", "def ranks", "ranks returned None"),
    ("", "    def is_hidden(self, state):\n        return True", "is_hidden", "Override observe"),
    ("", "class Other(Climb):\n    id = 'other'", "class Other", "one game"),
]


def refusal_of(file):
    with pytest.raises(UnknownGame) as refusal:
        named_game(file)
    return str(refusal.value)


@pytest.mark.parametrize(("old", "new", "line", "message"), MISTAKES)
def test_a_mistake(tmp_path, old, new, line, message):
    file = variant(CLIMB, tmp_path, old, new)
    number = next(n for n, text in enumerate(file.read_text().splitlines(), 1) if line in text)
    assert refusal_of(file).startswith(f"{file}, line {number}: ")
    assert message in refusal_of(file)


def test_a_deck_that_is_shuffled_as_the_file_loads(tmp_path):
    file = variant(CLIMB, tmp_path, '"mover": 0,', '"mover": 0, "deck": DECK,')
    file = variant(file, tmp_path, "", "import random\nDECK = random.sample(range(52), 52)")
    assert "start gave two answers" in refusal_of(file)


def test_the_end_of_a_long_game_is_tried_too(tmp_path):
    file = variant(CLIMB, tmp_path, 'max(state["steps"]) >= 20', 'max(state["steps"]) >= 400')
    assert "ranks returned" in refusal_of(variant(file, tmp_path, RANKS, "return 0"))


def test_a_guess_that_does_not_fit(tmp_path):
    file = variant(BLUFF, tmp_path, "", IMAGINE.replace("if seat else", "if not seat else"))
    assert "doesn't fit what seat 0 sees" in refusal_of(file)


def test_files_that_hold_no_game(tmp_path):
    assert "No such file" in refusal_of(tmp_path / "none.py")
    assert "Is a directory" in refusal_of(tmp_path)
    for source, message in [
        (b"", "no subclass of referee.simple.SimpleGame"),
        (b"\0\xff", "null bytes"),
        (b"#" * 90_001, "90,000 bytes"),
        (CLIMB.read_bytes().replace(b'= "climb"\n', b'= "ambush"\n'), "an installed game has"),
    ]:
        (tmp_path / "game.py").write_bytes(source)
        assert message in refusal_of(tmp_path / "game.py")


def test_a_file_as_windows_saves_it_that_prints(tmp_path, capsys):
    file = tmp_path / "Climb.PY"
    file.write_text(CLIMB.read_text() + "print('é')", "utf-8-sig", newline="\r\n")
    assert named_game(str(file)) == "climb"
    assert capsys.readouterr().out == ""
