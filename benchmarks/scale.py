"""Long tournaments: time losses under a tight clock, and growth in time and memory."""

from collections.abc import Iterator

from benchmarks.figure import Figure
from benchmarks.stream import BATCHED
from benchmarks.tournaments import played


def measure() -> Iterator[Figure]:
    with played("ambush", 20_000, "--workers", "2", "--time", "0.2s+0.002s") as run:
        reasons = [forfeit["reason"] for record in run.records() for forfeit in record["forfeits"]]
    detail = f"2 workers, unbatched; {len(reasons)} forfeits of any kind"
    yield Figure(
        "time losses in 20,000 matches at 0.2s+0.002s", reasons.count("timeout"), 0, False, detail
    )

    with (
        played("ambush", 10_000, *BATCHED, watch_memory=True) as small,
        played("ambush", 100_000, *BATCHED, watch_memory=True) as large,
    ):
        detail = f"{large.seconds:.1f} s against {small.seconds:.1f} s"
        yield Figure(
            "100,000 matches ÷ 10,000: time", large.seconds / small.seconds, 11, False, detail
        )
        ratio, detail = (
            large.peak_mb / small.peak_mb,
            f"{large.peak_mb:.0f} MB against {small.peak_mb:.0f} MB",
        )
        yield Figure("100,000 matches ÷ 10,000: peak memory", ratio, 1.5, False, detail)
