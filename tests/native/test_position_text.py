"""A position's text reaches the bots that ask for it, and shows no secret."""

import json

import pytest

from arena.bots.starters.starter import write_starter
from arenabot.native import State, load_game
from referee.registry import load_view
from tests.harness import ROOT, arena
from tests.manual.pages import blocks

PROGRAM = """while read -r keyword first rest; do
  case $keyword in
    start) echo "$1" ;;
    position_text) echo "note $first $rest" ;;
    go) echo "$first" ;;
  esac
done
"""


def test_only_a_program_that_asks_is_sent_what_its_seat_sees(tmp_path):
    for name, ready in (("asks", "'ready position_text'"), ("plain", "ready")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "bot.sh").write_text(PROGRAM)
        manifest = f'command = "sh bot.sh {ready}"\nprotocol = "stdio"\n'
        (tmp_path / name / "bot.toml").write_text(manifest)
    game, out = "martian-stratego-scrambled", tmp_path / "out"
    bots = ("--bot", tmp_path / "asks", "--bot", tmp_path / "plain")
    arena(f"run --game {game} --option quiet_limit=4 --rounds 1 --time none", *bots, "--out", out)
    records = [json.loads(line) for line in arena("export", out).stdout.splitlines()]
    assert len(records) == 2
    view = load_view(game, (("quiet_limit", 4),))
    for record in records:
        seat, actions = record["bots"].index("asks"), [action for _, action in record["actions"]]
        states = [view.game.start(), view.game.play(view.game.start(), *actions[:2])]
        for action in actions[2:]:
            states.append(view.game.play(states[-1], action))
        texts = [view.position_text(s, seat) for s in states if seat in view.game.to_act(s)]
        assert [note["text"] for note in record["notes"]] == texts
        assert texts[-1].count("?") == 8


def test_the_examples_of_the_page_are_positions():
    lines = [line for _, text in blocks("position-text.md") for line in text.splitlines()]
    assert len(lines) > 5
    for line in lines:
        rules = load_game(line.replace(",", " ").split()[0])
        assert rules.text(State(line), 1) == line


@pytest.mark.slow
@pytest.mark.parametrize("game", ["infiltrate", "ambush", ROOT / "examples/climb.py"])
def test_the_starter_that_searches_beats_random_and_plays_a_plug_in(tmp_path, game):
    write_starter("python", tmp_path / "mine", search=True)
    out = tmp_path / "out"
    bots = ("--bot", tmp_path / "mine", "--bot", "random")
    arena(f"run --game {game} --rounds 1 --seed 1 --time none", *bots, "--out", out)
    records = [json.loads(line) for line in arena("export", out).stdout.splitlines()]
    assert not any(record.get("forfeits") for record in records)
    assert "climb" in str(game) or all(
        record["ranks"][record["bots"].index("mine")] == 1 for record in records
    )
