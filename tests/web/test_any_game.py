"""Games in one file on the pages: chance, secrets, and results without their rules."""

import json

import pytest

from arena.web.drawings import example
from arena.web.frames import SPECTATOR, ReplayFrames
from referee.moves_only import MovesOnly
from referee.registry import load_game, named_game
from tests.game_files import BLUFF, CLIMB
from tests.web.stage import serving
from tests.web.test_play import update_with

NAMES = ("ann", "bob")


def dealt(second, *calls):
    return [(-1, "queen"), (-1, second), *((n % 2, call) for n, call in enumerate(calls))]


@pytest.mark.parametrize("sees", [[], [0]], ids=[SPECTATOR, "seat 0"])
def test_a_hidden_draw_changes_nothing_that_is_shown(sees):
    game = load_game(BLUFF)
    low, high = (
        ReplayFrames(game, NAMES, dealt(card, "high")).views({"view": sees})
        for card in ("jack", "king")
    )
    assert low == high
    assert ("queen" in json.dumps(low)) == bool(sees)
    assert low["views"]["view"]["frames"][1]["caption"] == ["Chance drew in secret."]


def test_a_game_s_card_shows_its_start_unless_it_has_secrets():
    assert "steps" in "".join(example(named_game(CLIMB)).parts)
    assert "cards" not in "".join(example(named_game(BLUFF)).parts)


def test_a_finished_match_shows_every_draw():
    frames = ReplayFrames(load_game(BLUFF), NAMES, dealt("king", "high", "high", "done", "done"))
    everything = frames.all_views()["views"]["all"]
    assert everything["moves"][1] == {"seat": -1, "action": "king"}
    assert everything["frames"][2]["caption"] == ["Chance drew king."]
    assert everything["frames"][2]["scores"] == (101, 102)


def test_without_its_rules_a_running_match_shows_no_action():
    actions = dealt("king", "high")
    frames = ReplayFrames(MovesOnly(2, actions), NAMES, actions)
    live = frames.views({SPECTATOR: []})["views"][SPECTATOR]
    assert [move["action"] for move in live["moves"]] == ["?"] * 3
    assert frames.all_views()["views"]["all"]["moves"][1]["action"] == "king"


@pytest.mark.slow
def test_a_person_plays_a_file_that_was_named_and_no_other(tmp_path):
    with serving(tmp_path, "--game", str(CLIMB), "--game", str(BLUFF)) as server:
        assert "Roll a die" in server.get("rules/climb.html").text
        start = {"game": "climb", "opponent": "search", "seat": 0}
        assert server.post("play", start | {"game": str(CLIMB)}).status == 400
        assert "imagine(self" in server.post("play", start | {"game": "bluff"}).text
        game = server.post("play", start).json()["page"].removesuffix(".html")
        answered = None
        while not (update := server.get(f"{game}.json").json())["ending"]:
            if update["prompt"] and update["prompt"]["id"] != answered:
                answered = update["prompt"]["id"]
                server.post(f"{game}/action", {"prompt": answered, "action": "climb"})
        assert update["ending"] in (["You won"], ["search won"])

        game = server.post("play", {"game": "bluff", "opponent": "random", "seat": 0}).json()
        update = update_with(server, game["page"].removesuffix(".html"), "prompt")
        cards = [card for card in ("jack", "queen", "king", "wizard") if card in str(update)]
        assert len(cards) == 1
