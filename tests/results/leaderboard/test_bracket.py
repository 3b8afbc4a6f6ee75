"""A knockout's bracket, at each stage of being played."""

import json
from dataclasses import replace

from arena.model.fixture import Fixture
from arena.results.leaderboard import leaderboard_of, to_json
from arena.results.leaderboard.bracket import bracket_lines, bracket_of, round_names
from tests.web.stage import played, writing

BOTS = ["ann", "bob", "cy", "di", "ed"]


def win(store, winner, loser, stage, rounds=(1,), level=False):
    for round in rounds:
        for bots in [(winner, loser), (loser, winner)]:
            fixture, match = Fixture("ambush", bots, round, stage), played("ambush", bots, most=0)
            ranks = (1, 1) if level else tuple(1 + (bot == loser) for bot in bots)
            record = replace(match.record, match=fixture.id, ranks=ranks, forfeits=())
            store.add([match._replace(fixture=fixture, record=record)])


def test_rounds_are_named_from_the_final_back():
    assert round_names(2) == ["final"]
    assert round_names(9) == ["round of 16", "quarter-final", "semi-final", "final"]


def test_the_bracket_fills_as_ties_are_decided(tmp_path):
    with writing(tmp_path, ["ambush"], pairing="knockout") as store:
        store.enter([(bot, "v1") for bot in BOTS])
        assert bracket_of(store, "ambush") == ()
        store.remember_draw("ambush", 0, {"seeding": BOTS, "rounds": 1, "book": []})
        assert bracket_lines(bracket_of(store, "ambush")) == [
            *("Quarter-finals", "  ann (1): bye", "  di (4) v ed (5)"),
            *("  bob (2): bye", "  cy (3): bye"),
            *("Semi-finals", "  ann (1) v ?", "  bob (2) v cy (3)", "Final", "  ? v ?"),
        ]
        win(store, "ed", "di", 0)
        win(store, "bob", "cy", 1, level=True)
        assert "  bob (2) v cy (3), 1-1 so far" in bracket_lines(bracket_of(store, "ambush"))
        win(store, "bob", "cy", 1, rounds=(2, 3, 4), level=True)
        store.withdraw("ann", "private")
        win(store, "ed", "bob", 2)
        assert bracket_lines(bracket_of(store, "ambush"))[1:] == [
            *("  ann (1): withdrawn", "  ed (5) beat di (4) 2-0", "  bob (2): bye"),
            *("  cy (3): bye", "Semi-finals", "  ed (5): walkover"),
            "  bob (2) beat cy (3) 4-4: level, so the higher seed wins",
            *("Final", "  ed (5) beat bob (2) 2-0"),
        ]
        (block,) = json.loads(to_json(leaderboard_of(store)))["blocks"]
        assert block["bracket"][-1]["ties"][0]["winner"] == block["rows"][0]["bot"] == "ed"
