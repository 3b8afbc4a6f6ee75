"""Moves a second over gRPC, and what a bot that answers at once is charged."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter

from benchmarks.bare import Bare, bare_stream
from benchmarks.figure import Figure
from benchmarks.tournaments import played
from referee.registry import game_ids

_REPEATS = 5
ONE_AT_A_TIME = ("--workers", "1")
BATCHED = ("--workers", "2", "--parallel", "32")


def measure() -> Iterator[Figure]:
    for game in game_ids():
        ratio, detail = _against_bare(game, 10_000, ONE_AT_A_TIME)
        target = 0.65 if game == "ambush" else 0.55
        yield Figure(f"{game}, one match at a time ÷ bare stream", ratio, target, True, detail)
    ratio, detail = _against_bare("ambush", 200_000, BATCHED)
    yield Figure("ambush, 2 workers, --parallel 32 ÷ bare stream", ratio, 5, True, detail)

    p99, bare, spread = _beside_bare(_p99_charge, attrgetter("median_ms"))
    detail = f"{p99:.3f} ms against {bare:.3f} ms; {spread}"
    yield Figure("p99 time charged ÷ bare median round trip", p99 / bare, 4, False, detail)


def moves_a_second(game: str, moves: int, flags: tuple[str, ...]) -> float:
    """A short run is subtracted from a long one, so start-up is left out, as for the baselines."""
    with played(game, 12, *flags) as short:
        few = short.moves()
        matches = moves * 12 // few
    with played(game, matches, *flags) as long:
        return (long.moves() - few) / (long.seconds - short.seconds)


def _p99_charge() -> float:
    with played("ambush", 1000, "--workers", "2") as run:
        charges: list[float] = [each for record in run.records() for each in record["times_ms"]]
    return statistics.quantiles(charges, n=100)[98]


def _against_bare(game: str, moves: int, flags: tuple[str, ...]) -> tuple[float, str]:
    measured = partial(moves_a_second, game, moves, flags)
    ours, bare, spread = _beside_bare(measured, attrgetter("moves_a_second"))
    return ours / bare, f"{ours:,.0f} against {bare:,.0f} moves/s; {spread}"


def _beside_bare(
    measured: Callable[[], float], baseline: Callable[[Bare], float]
) -> tuple[float, float, str]:
    """The figure and baseline of the median ratio, and the range of the ratios in words."""
    # A shared machine's speed drifts, so each figure has a baseline just before it and just after.
    pairs, before = [], baseline(bare_stream())
    for _ in range(_REPEATS):
        ours, after = measured(), baseline(bare_stream())
        pairs.append((ours, (before + after) / 2))
        before = after
    pairs.sort(key=lambda pair: pair[0] / pair[1])
    least, most = (ours / bare for ours, bare in (pairs[0], pairs[-1]))
    return *pairs[_REPEATS // 2], f"ratios from {least:.2f} to {most:.2f}"
