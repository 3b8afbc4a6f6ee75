"""The page on looking ahead is true."""

import doctest
import re
from importlib import import_module

import pytest

from arenabot.builtin.random import RandomBot
from referee.game import Game
from tests.arenabot.builtin.table import play, view_of
from tests.arenabot.builtin.test_plugin_games import Nim, Open, Played, choices
from tests.manual.pages import path_of

PAGE = path_of("looking-ahead.md")
TEXT = PAGE.read_text(encoding="utf-8")
STATES = TEXT.split("\n## Each game's state\n")[1].split("\n## ")[0].split("\n### ")[1:]


@pytest.fixture(scope="module")
def playouts():
    names = {"__name__": "example"}
    exec(re.search(r"```python\n(.*?)```", TEXT, re.DOTALL)[1], names)
    return names["Playouts"]


@pytest.mark.parametrize(
    ("game_id", "options"),
    [("pyramid-ball", {"turn_limit": 3}), ("martian-stratego", {"quiet_limit": 6})],
)
def test_the_example_plays_secret_decisions_and_hidden_colours(playouts, game_id, options):
    ranks, _ = play(view_of(game_id, tuple(options.items())), [playouts, RandomBot])
    assert 1 in ranks


def test_the_example_takes_a_win(playouts):
    assert choices(playouts, Open(Nim()), Played(("3", "2"))) == {"2"}


def test_the_session_runs_as_shown():
    failed, attempted = doctest.testfile(
        str(PAGE), module_relative=False, encoding="utf-8", optionflags=doctest.ELLIPSIS
    )
    assert attempted and not failed


def test_every_call_exists():
    calls = re.findall(r"^\| `(\w+)\(", TEXT, re.MULTILINE)
    assert calls and all(hasattr(Game, call) for call in calls)


@pytest.mark.parametrize("section", STATES, ids=lambda text: text.split("\n")[0])
def test_every_field_of_a_state_is_described(section):
    module = import_module(re.search(r"`(referee\.games\.[\w.]+)`", section)[1])
    assert tuple(re.findall(r"^- `(\w+)`:", section, re.MULTILINE)) == module.State._fields
