"""A ladder of a game in one file."""

import shutil

import pytest

from support.ladder.stage import invite, python_bot, running, write_rules
from tests.game_files import CLIMB, variant
from tests.harness import wait_for
from tests.ladder import needs_sandbox

pytestmark = [needs_sandbox, pytest.mark.slow]


def test_an_upload_looks_ahead_and_a_changed_file_starts_the_ratings_anew(tmp_path):
    shutil.copy(CLIMB, tmp_path)
    write_rules(tmp_path, game="./climb.py")
    key = invite(tmp_path, "ada")["ada"]["key"]
    bot = python_bot(action="turn.rules.legal_actions(turn.imagine(), turn.seat)[0]")
    with running(tmp_path) as ladder:
        # The ladder goes on with the file as it was when it started.
        variant(CLIMB, tmp_path, '"steps": [0, 0]', '"steps": [15, 15]')
        ladder.enter(key, bot, "bot.py")
        ladder.wait_for_matches("ada", 4)
        first = ladder.matches()[0]
        assert "steps: [0, 0]" in ladder.get(f"matches/{first.name}.html").text
        assert "Roll a die" in ladder.get("rules/climb.html").text
    before = {match.row for match in ladder.matches()}
    assert not any(any(match.reasons) for match in ladder.matches())
    with running(tmp_path) as ladder:
        assert {match.row for match in ladder.matches(set_aside=True)} == before
        wait_for(lambda: ladder.matches(set_aside=False))
        row = ladder.wait_for_matches("ada")
        assert row["matches"] <= len(ladder.matches(set_aside=False))
