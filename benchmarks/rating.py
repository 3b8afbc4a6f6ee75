"""How fast `arena rate` turns a table into standings, next to the `trueskill` package's loop."""

import csv
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from arena.rating import BETA, MU
from arena.rating.online import trueskill
from arena.rating.reading import read_results
from arena.results.leaderboard import to_csv
from arena.results.leaderboard.standings import standings
from benchmarks.figure import Figure

BOTS = 30
RESULTS = 100_000


def measure() -> list[Figure]:
    """Both sides read the same file, and neither is charged for its imports."""
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
        write_table(small, RESULTS)
        write_table(large, 10 * RESULTS)
        batch = min(_seconds(_rate_in_batch, small) for _ in range(3))
        tenfold = min(_seconds(_rate_in_batch, large) for _ in range(3))
        package = _seconds(_rate_with_package, small)
    return [
        Figure(
            f"Rating {RESULTS:,} results: times faster than the trueskill package",
            package / batch,
            target=20,
            at_least=True,
            detail=f"{batch:.2f} s against {package:.1f} s, {BOTS} bots, file reading included",
        ),
        Figure(
            f"Rating {10 * RESULTS:,} results: times as long as {RESULTS:,}",
            tenfold / batch,
            target=12,
            at_least=False,
            detail=f"{tenfold:.2f} s against {batch:.2f} s",
        ),
    ]


def write_table(path: Path, rows: int, players: int = BOTS) -> None:
    random = Random(1)
    skills = {f"bot{number}": random.gauss(MU, BETA) for number in range(players)}
    bots = list(skills)
    with path.open("w") as file:
        file.write("player1,player2,result\n")
        for _ in range(rows):
            first, second = random.sample(bots, 2)
            gap = random.gauss(skills[first], BETA) - random.gauss(skills[second], BETA)
            result = "1/2-1/2" if abs(gap) < 1 else "1-0" if gap > 0 else "0-1"
            file.write(f"{first},{second},{result}\n")


def _rate_in_batch(path: Path) -> None:
    with path.open("rb") as file:
        to_csv(standings(read_results(file, path.name).tallies))


def _rate_with_package(path: Path) -> None:
    environment = trueskill.TrueSkill()
    newcomer = environment.create_rating()
    ranks = {"1-0": (1, 2), "0-1": (2, 1), "1/2-1/2": (1, 1)}
    ratings: dict[str, trueskill.Rating] = {}
    with path.open(newline="") as file:
        rows = csv.reader(file)
        next(rows)
        for first, second, result in rows:
            before = [(ratings.get(first, newcomer),), (ratings.get(second, newcomer),)]
            (ratings[first],), (ratings[second],) = environment.rate(before, ranks[result])


def _seconds(rate: Callable[[Path], None], path: Path) -> float:
    start = time.process_time()
    rate(path)
    return time.process_time() - start
