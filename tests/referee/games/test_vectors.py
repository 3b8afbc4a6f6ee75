"""Every record in tests/vectors replays, and agrees with its trace at each decision."""

import json
from pathlib import Path

import pytest

from referee.record import Record
from referee.replay import game_of, replay

FILES = sorted((Path(__file__).parents[2] / "vectors").glob("*.jsonl"))


def test_there_is_a_file_for_each_built_in_game():
    assert len(FILES) == 8


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_records_follow_their_traces(file):
    lines = file.read_text().splitlines()
    assert lines
    for number, line in enumerate(lines, 1):
        record = Record.from_json(line)
        assert record.game == file.stem
        game = game_of(record)
        for decision, trace in zip(replay(record), json.loads(line)["trace"], strict=True):
            where = f"line {number}, action {decision.index + 1}"
            legal = [game.legal_actions(decision.before, seat) for seat in decision.seats]
            assert [listed and len(listed) for listed in legal] == trace["legal"], where
            scores = game.scores(decision.before)
            assert (scores and list(scores)) == trace.get("scores"), where
