"""`arena games`."""

import tomllib

import pytest
from click.testing import CliRunner

from arena.cli import main
from referee.registry import game_box, game_ids, load_game


def games(*arguments):
    return CliRunner().invoke(main, ["games", *arguments])


def test_the_list_has_every_id_whole():
    first_words = [line.split()[0] for line in games().stdout.splitlines() if line[0] != " "]
    assert first_words == ["id", *game_ids()]


@pytest.mark.parametrize("game_id", game_ids())
def test_a_page_credits_the_designer_and_gives_options_ready_to_paste(game_id):
    result = games(game_id)
    assert result.exit_code == 0
    page, _, options = result.stdout.partition("(these are the defaults):")
    assert game_box(game_id).designer in " ".join(page.split())
    assert tomllib.loads(options).get("options", {}).get(game_id, {}) == load_game(game_id).options


def test_a_misspelt_id_gets_a_suggestion():
    result = games("ambsh")
    assert result.exit_code == 2
    assert "did you mean 'ambush'?" in result.stderr
