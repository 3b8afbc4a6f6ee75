"""If the rules were meant to change, `python -m tests.native.playthroughs` records the change."""

import pytest

from arenabot import native
from referee.registry import load_view
from tests.native.playthroughs import FOLDER, replayed


@pytest.mark.parametrize("game_id", native.GAME_IDS)
def test_the_referee_s_rules_give_the_committed_playthrough(game_id):
    view = load_view(game_id)
    assert replayed(view.game, view.position_text) == (FOLDER / f"{game_id}.txt").read_text()


@pytest.mark.parametrize("game_id", native.GAME_IDS)
def test_the_native_rules_give_the_committed_playthrough(game_id):
    rules = native.load_game(game_id)
    assert replayed(rules, rules.text) == (FOLDER / f"{game_id}.txt").read_text()
