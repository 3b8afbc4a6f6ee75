"""Moves a second over gRPC, and what a bot that answers at once is charged."""

import statistics
from collections.abc import Iterator

from benchmarks.bare import bare_stream
from benchmarks.figure import Figure
from benchmarks.tournaments import played
from referee.registry import game_ids

_REPEATS = 3
_ONE_AT_A_TIME = ("--workers", "1")
BATCHED = ("--workers", "2", "--parallel", "32")


def measure() -> Iterator[Figure]:
    for game in game_ids():
        ratio, detail = _against_bare(game, 10_000, _ONE_AT_A_TIME)
        target = 0.65 if game == "ambush" else 0.55
        yield Figure(f"{game}, one match at a time ÷ bare stream", ratio, target, True, detail)
    ratio, detail = _against_bare("ambush", 200_000, BATCHED)
    yield Figure("ambush, 2 workers, --parallel 32 ÷ bare stream", ratio, 5, True, detail)

    bare = bare_stream().median_ms
    with played("ambush", 2000, "--workers", "2") as run:
        charges = [charge for record in run.records() for charge in record["times_ms"]]
    p99 = statistics.quantiles(charges, n=100)[98]
    detail = f"{p99:.3f} ms against {bare:.3f} ms"
    yield Figure("p99 time charged ÷ bare median round trip", p99 / bare, 4, False, detail)


def moves_a_second(game: str, moves: int, flags: tuple[str, ...]) -> float:
    """A short run is subtracted from a long one, so start-up is left out, as for the baselines."""
    with played(game, 12, *flags) as short:
        few = short.moves()
        matches = moves * 12 // few
    with played(game, matches, *flags) as long:
        return (long.moves() - few) / (long.seconds - short.seconds)


def _against_bare(game: str, moves: int, flags: tuple[str, ...]) -> tuple[float, str]:
    # Each is measured right after its baseline, since a shared machine's speed drifts.
    pairs = [
        (bare_stream().moves_a_second, moves_a_second(game, moves, flags)) for _ in range(_REPEATS)
    ]
    bare, ours = sorted(pairs, key=lambda pair: pair[1] / pair[0])[_REPEATS // 2]
    return ours / bare, f"{ours:,.0f} against {bare:,.0f} moves/s"
