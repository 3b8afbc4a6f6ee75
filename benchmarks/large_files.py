"""`arena rate` and `arena leaderboard` on large inputs, as whole commands."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import NamedTuple

from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.results.store import StoreWriter, Tournament
from benchmarks.figure import Figure
from benchmarks.rating import write_table
from referee.record import Record

# A child's peak memory starts from its parent's, so a small process stands in between.
_WATCH = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    seconds: float
    """Of processor time."""
    peak_mb: float


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        return [part(folder) for part in (_many_players, _many_games, _long_line, _grids)]


def _many_players(folder: Path) -> Figure:
    write_table(folder / "small.csv", 4000, 200)
    write_table(folder / "large.csv", 40_000, 2000)
    small, large = (_cost("rate", folder / name) for name in ("small.csv", "large.csv"))
    return Figure(
        "`rate`, 2,000 players and 40,000 games ÷ a tenth of both",
        large.seconds / small.seconds,
        target=15,
        at_least=False,
        detail=f"{large.seconds:.1f} s and {large.peak_mb:.0f} MB against {small.seconds:.2f} s",
    )


def _many_games(folder: Path) -> Figure:
    with (path := folder / "games.jsonl").open("w") as file:
        for number in range(500):
            bots = [f"first{number}", f"second{number}"]
            record = {"game": f"game{number % 100}", "bots": bots, "ranks": [1, 2], "actions": []}
            print(json.dumps({"format": 1} | record), file=file)
    cost = _cost("rate", path)
    name = "`rate`, 500 records over 100 games and 1,000 players: MB"
    return Figure(name, cost.peak_mb, target=300, at_least=False, detail=f"{cost.seconds:.1f} s")


def _long_line(folder: Path) -> Figure:
    with (path := folder / "line.jsonl").open("w") as file:
        file.write('{"game": "')
        file.writelines(["x" * 10**6] * 500)
    cost = _cost("rate", path, status=2)
    name = "`rate` on one line of 500 MB, until refused: MB"
    return Figure(name, cost.peak_mb, target=200, at_least=False, detail=f"{cost.seconds:.1f} s")


def _grids(folder: Path) -> Figure:
    random, bots = Random(1), [f"bot{number}" for number in range(300)]
    fixtures = [Fixture("ambush", tuple(random.sample(bots, 2)), n) for n in range(1, 6001)]
    terms = {"name": "Cup", "games": ["ambush"], "options": {}, "time": "none", "opening": 0}
    with StoreWriter.open(folder) as store:
        store.save_tournament(
            Tournament(pairing="round-robin", rounds=1, seed=1, rating="batch", **terms)
        )
        store.enter([(bot, "1") for bot in bots])
        store.add([_played(fixture, random) for fixture in fixtures])
    asked = "leaderboard", folder, "--crosstable", "--chances"
    table, as_json = _cost(*asked), _cost(*asked, "--format", "json")
    return Figure(
        "`leaderboard --crosstable --chances`, 300 bots ÷ the same as JSON",
        table.seconds / as_json.seconds,
        target=2,
        at_least=False,
        detail=f"{table.seconds:.2f} s against {as_json.seconds:.2f} s",
    )


def _played(fixture: Fixture, random: Random) -> Played:
    ranks = random.choice([(1, 2), (2, 1), (1, 1)])
    moves = {"actions": ((0, fixture.id),), "times_ms": (1.0,)}
    record = Record(game=fixture.game, ranks=ranks, bots=fixture.bots, match=fixture.id, **moves)
    return Played(fixture, 0, record, True, {})


def _cost(*words: object, status: int = 0) -> Cost:
    command = [sys.executable, "-m", "arena", *map(str, words)]
    said = subprocess.check_output([sys.executable, "-c", _WATCH, *command], text=True)
    ended, seconds, peak_mb = said.split()
    if int(ended) != status:
        raise subprocess.CalledProcessError(int(ended), command)
    return Cost(float(seconds), float(peak_mb))
