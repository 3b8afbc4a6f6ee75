"""A bot's own clock and parameters."""

import json
import time

import pytest

import arena as api
from arena.results.verify import check_record
from arenabot import Bot
from referee.record import InvalidRecord, Record
from tests.harness import arena, reasons_of, records

TELLER = """
from arenabot import Bot, run
class Teller(Bot):
    def act(self, turn):
        turn.note(f"{turn.time_left is None or turn.time_left > 100} {turn.parameters}")
        return turn.random_action()
run(Teller)
"""


class Slow(Bot):
    def act(self, turn):
        time.sleep(0.002 * (len(turn.history) < 2))
        return turn.random_action()


def test_each_bot_is_held_to_its_own_clock_and_only_its_matches_depend_on_it(tmp_path):
    def played(**keys):
        bots = {"a": Slow, "b": Slow, "c": Slow}
        results = api.run_tournament(games=["ambush"], bots=bots, rounds=1, out=tmp_path, **keys)
        return results.summary.played

    assert played() == 6
    assert played(time_for={"a": "1ms/move"}) == 4
    assert reasons_of("a", tmp_path) == ["timeout"] * 4
    assert set(reasons_of("b", tmp_path)) == {None}
    assert played(time_for={"a": "0.001s/move"}) == 0
    assert played(time_for={"a": "none"}) == 0
    assert set(reasons_of("a", tmp_path)) == {None}


@pytest.mark.parametrize("own", ["500s+1s", pytest.param("none", marks=pytest.mark.slow)])
def test_a_process_is_told_its_own_clock_and_parameters(tmp_path, own):
    (tmp_path / "t.py").write_text(TELLER)
    line = "duel ambush a=t.py b=t.py --max-matches 2 --workers 1 --out d --parameter depth=3"
    arena(line, f"--time-for=a={own}", cwd=tmp_path)
    for record in records(tmp_path / "d"):
        seat = record["bots"].index("a")
        told = {note["seat"]: note["text"] for note in record["notes"]}
        assert told == {seat: "True {'depth': 3.0}", 1 - seat: "False {}"}
        assert (record["seat_times"][seat], record["seat_times"][1 - seat]) == (own, "10s+0.1s")
    assert f"time {own}, depth = 3" in arena("show d", record["match"], cwd=tmp_path).stdout
    check_record(Record.from_json(json.dumps(record)))
    for wrong in (["1s"], ["1s", "soon"]):
        with pytest.raises(InvalidRecord, match="seat_times"):
            check_record(Record.from_json(json.dumps(record | {"seat_times": wrong})))


@pytest.mark.slow
def test_a_clock_in_the_file_survives_freezing_and_goes_on_to_a_later_stage(tmp_path):
    bots = '[[bots]]\nbuiltin = "greedy"\n[[bots]]\nbuiltin = "random"\ntime = "3s/move"'
    (tmp_path / "tournament.toml").write_text(f'games = ["ambush"]\nrounds = 1\n{bots}')
    arena("run", cwd=tmp_path)
    arena("freeze results", cwd=tmp_path)
    arena("run --rounds 2 --time-for random=9s/move", cwd=tmp_path)
    arena("run --from results --out final", cwd=tmp_path)
    played = records(tmp_path / "results") + records(tmp_path / "final")
    assert [r["seat_times"][r["bots"].index("random")] for r in played] == ["3s/move"] * 6
    arena("report results --out site", cwd=tmp_path)
    assert any("random: time 3s/move" in p.read_text() for p in tmp_path.glob("site/**/*.html"))


@pytest.mark.parametrize(
    ("given", "cause"),
    [("1s", "write NAME=TIME"), ("gredy=1s", "greedy"), ("greedy=1", "not a time control")],
)
def test_a_bad_clock_is_refused(given, cause):
    with pytest.raises(api.ArenaError, match=f"--time-for: .*{cause}"):
        api.run_duel("ambush", "greedy", "random", time_for=[given])
