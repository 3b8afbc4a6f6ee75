"""`arena export --positions`."""

import json

from click.testing import CliRunner
from google.protobuf.json_format import ParseDict

import arena
from arena.cli import main
from arenabot import Bot
from referee.registry import game_box

OPTIONS = {"martian-stratego": {"quiet_limit": 6}, "pyramid-ball": {"turn_limit": 3}}


def test_each_line_is_what_a_seat_was_asked_and_what_it_answered(tmp_path):
    asked = []

    class Witness(Bot):
        def act(self, turn):
            action = turn.random_action()
            legal = list(turn.legal_actions) if turn.legal_actions_complete else None
            asked.append((turn.game, turn.seat, turn.observation, legal, action))
            return action

    results = arena.run_tournament(
        games=["ambush", *OPTIONS],
        options=OPTIONS,
        bots={"a": Witness, "b": Witness},
        rounds=1,
        seed=1,
        out=tmp_path,
    )
    records = {record.match: record for record in results.records()}
    done = CliRunner().invoke(main, ["export", str(tmp_path), "--positions"])
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(lines) == sum(len(record.actions) for record in records.values())
    for line in lines:
        record, game, seat = records[line["match"]], line["game"], line["seat"]
        assert record.actions[line["index"]] == (seat, line["action"])
        assert (tuple(line["ranks"]), line["options"]) == (record.ranks, OPTIONS.get(game, {}))
        observation = ParseDict(line["observation"], game_box(game).view.observation_type())
        asked.remove((game, seat, observation, line["legal_actions"], line["action"]))
    assert not asked
    first = next(line for line in lines if line["game"] == "ambush")
    assert (first["observation"]["turn"], first["observation"]["locked_coaster"]) == (0, "")
