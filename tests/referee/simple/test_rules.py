"""What the base class gives a game in one file."""

import json
from dataclasses import replace
from enum import Enum
from random import Random

import pytest

from referee.box import CannotImagine
from referee.conformance import check_game
from referee.game import FORFEIT, IllegalAction
from referee.record import InvalidRecord, Record
from referee.registry import UnknownGame, game_box, game_version, load_game, load_view, named_game
from referee.replay import replay
from referee.simple.data import as_lines, plain
from tests.game_files import BLUFF, CLIMB, IMAGINE, RELAY, played, variant
from tests.manual.pages import page


def after(game, *decisions):
    state = game.start()
    for actions in decisions:
        state = game.play(state, *actions.split())
    return state


def test_the_example_is_short_and_is_the_manual_s():
    assert len(CLIMB.read_text().splitlines()) <= 40
    assert CLIMB.read_text() in page("add-a-game.md")


@pytest.mark.parametrize("file", [CLIMB, BLUFF, RELAY], ids=lambda file: file.name)
def test_it_conforms(file):
    check_game(game_box(named_game(file)), matches=4)


def test_the_docstring_is_the_page():
    climb, relay = game_box(named_game(CLIMB)), game_box(named_game(RELAY))
    assert (climb.title, relay.title) == ("Climb", "The relay")
    assert climb.summary.endswith("down two.")
    assert relay.page_text().startswith("# The relay\n\nA loaded die")


def test_the_observation_is_the_state_as_json_and_as_text():
    view = load_view(named_game(CLIMB))
    seen = view.observe(after(view.game, "5", "climb", "2"), 1)
    assert json.loads(seen.json) == {"steps": [5, 0], "mover": 1, "roll": 2}
    assert seen.text == "steps: [5, 0]\nmover: 1\nroll: 2"


def test_plain_data():
    side = Enum("Side", "LEFT RIGHT")
    state = {(0, 1): side.LEFT, "taken": {10, 9}, 3: (("x", " "), ("o", "é"))}
    assert plain(state) == {"[0, 1]": "LEFT", "taken": [9, 10], "3": [["x", " "], ["o", "é"]]}
    assert as_lines(plain(state)).endswith('3:\n  ["x", " "]\n  ["o", "é"]')
    assert [as_lines(data) for data in (0, "", {}, "a\nb")] == ["0", '""', "{}", "a\nb"]


def test_a_state_that_advance_changes_in_place_is_a_copy():
    game = load_game(CLIMB)
    state = after(game, "5")
    assert game.advance(state, "climb").data["steps"] == [5, 0]
    assert state.data["steps"] == [0, 0]
    assert {state} == {after(game, "5")}


def test_a_refusal_lists_the_actions_or_gives_the_author_s_rule():
    game = load_game(RELAY)
    for decisions, refusal in [
        (["3", "run skip run"], "the legal actions are run, walk"),
        (["3", "run fly run"], "nobody can fly"),
        (["2"], "its outcomes are 1, 3, 5"),
        ([FORFEIT], "its outcomes are 1, 3, 5"),
    ]:
        with pytest.raises(IllegalAction, match=refusal):
            after(game, *decisions)


def test_those_who_remain_play_on_and_who_left_first_is_last():
    game = load_game(RELAY, {"laps": 3})
    state = after(game, "5", "forfeit walk run", "5")
    assert game.to_act(state) == (1, 2)
    end = after(game, "5", "forfeit walk run", "5", "walk run", "5", "walk walk")
    assert (game.ranks(end), game.scores(end)) == ((3, 2, 1), (15, 6, 12))
    assert game.ranks(game.play(state, "walk", FORFEIT)) == (3, 1, 2)
    assert game.ranks(after(game, "5", "forfeit forfeit walk")) == (2, 2, 1)


def test_a_match_that_would_never_end_is_drawn_and_replays(tmp_path):
    file = variant(CLIMB, tmp_path, 'max(state["steps"]) >= 20', "False")
    file = variant(file, tmp_path, "", "\n    def most_decisions(self):\n        return 51\n")
    record = played(load_game(file)).record()
    assert (len(record.actions), record.ranks) == (51, (1, 1))
    list(replay(record))
    with pytest.raises(InvalidRecord, match="wrong ranks"):
        list(replay(replace(record, ranks=(1, 2))))


def test_looking_ahead_with_secrets_needs_imagine(tmp_path):
    view = load_view(named_game(BLUFF))
    state = after(view.game, "king", "jack")
    with pytest.raises(CannotImagine, match=r"imagine\(self, observation, seat, random\)"):
        view.redraw(state, 0, Random(0))
    view = load_view(named_game(variant(BLUFF, tmp_path, "", IMAGINE)))
    check_game(game_box("bluff"), matches=4)
    guesses = {view.redraw(state, 0, Random(seed)).data.cards for seed in range(20)}
    assert guesses == {("king", "jack"), ("king", "queen"), ("king", "wizard")}


def test_a_file_that_is_named_again_is_read_again(tmp_path):
    named_game(CLIMB)
    before = game_version("climb")
    named_game(variant(CLIMB, tmp_path, '"steps": [0, 0]', '"steps": [0, 3]'))
    assert game_version("climb") != before
    assert load_view("climb").game.start().data["steps"] == [0, 3]


def test_a_path_in_a_record_is_never_run(tmp_path):
    file = variant(CLIMB, tmp_path, "", f"\nopen({str(tmp_path / 'ran')!r}, 'w')\n")
    with pytest.raises(InvalidRecord, match="unknown game"):
        list(replay(Record(game=str(file), actions=(), ranks=(1, 1))))
    with pytest.raises(UnknownGame):
        load_game(str(file))
    assert not (tmp_path / "ran").exists()
    named_game(str(file))
    assert (tmp_path / "ran").exists()
