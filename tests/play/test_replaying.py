"""A plug-in whose matches can't be played again gives no result."""

import subprocess
import sys

import pytest

from tests.harness import stored

FICKLE = """\
import dataclasses, itertools, os
from referee.games.ambush.box import AMBUSH

class Steady(AMBUSH.rules):
    id = "steady"

class Fickle(AMBUSH.rules):
    id = "fickle"
    calls = itertools.count(os.getpid() * 10**6)

    def scores(self, state):
        return next(self.calls) % 2**31, 0

STEADY, FICKLE = (dataclasses.replace(AMBUSH, rules=rules) for rules in (Steady, Fickle))
"""
SCRIPT = """\
import arena, arenabot
class Mine(arenabot.Bot):
    def act(self, turn):
        return turn.random_action()
results = arena.run_tournament(
    games=["fickle", "steady"], bots=[{bot}, "random"], rounds=1, workers=1, out="out",
    on_event=lambda event: print(getattr(event, "text", "")),
)
assert results.summary.unplayed == 2
"""


@pytest.mark.parametrize("bot", ["Mine", pytest.param("'random'", marks=pytest.mark.slow)])
def test_a_match_whose_record_does_not_replay_is_never_rated(tmp_path, bot):
    (tmp_path / "fickle.py").write_text(FICKLE)
    (info := tmp_path / "fickle-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: fickle\nVersion: 1\n")
    points = "[pyramid_arena.games]\nfickle = fickle:FICKLE\nsteady = fickle:STEADY\n"
    (info / "entry_points.txt").write_text(points)
    said = subprocess.check_output(
        [sys.executable, "-c", SCRIPT.format(bot=bot)],
        cwd=tmp_path,
        env={"PYTHONPATH": str(tmp_path)},
        text=True,
    )
    assert "fickle is not deterministic: wrong scores" in said
    assert [match.game for match in stored(tmp_path / "out")] == ["steady"] * 2
