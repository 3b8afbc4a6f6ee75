"""Where an entrant's ratings over time go in a plot. Places are percentages of its size."""

import math
import time
from collections.abc import Mapping, Sequence
from itertools import groupby

from markupsafe import Markup

from arena.ladder.store.ratings import Point
from arena.model.text import utc

_MOST_LABELS = 8


class Plot:
    def __init__(self, points: Sequence[Point], numbers: Mapping[str, int], now: float) -> None:
        """`numbers` gives each version's upload. There must be one point at least."""
        low = 5 * math.floor(min(point.mu for point in points) / 5 - 0.5)
        high = 5 * math.ceil(max(point.mu for point in points) / 5 + 0.5)
        start, end = points[0].at, max(now, points[-1].at + 1)

        def x(at: float) -> float:
            return round(100 * (at - start) / (end - start), 2)

        def y(mu: float) -> float:
            return round(100 * (high - mu) / (high - low), 2)

        self.ticks = {mu: y(mu) for mu in range(low, high + 1, 5 if high - low <= 30 else 10)}
        self.start, self.end = start, end
        self.lines: list[tuple[str, str]] = []
        """For each stretch that one version played: its line, and the band of two sigma."""
        self.labels: list[tuple[float, int]] = []
        """Where a version began, and its upload's number."""
        stretches = [list(same) for _, same in groupby(points, lambda point: point.version)]
        ends = [stretch[0].at for stretch in stretches[1:]] + [end]
        for stretch, until in zip(stretches, ends, strict=True):
            held = [*stretch, stretch[-1]._replace(at=until)]
            line, above, below = (
                [f"{x(p.at)},{y(p.mu + sigmas * p.sigma)}" for p in held] for sigmas in (0, 2, -2)
            )
            self.lines.append((" ".join(line), " ".join(above + below[::-1])))
            if x(until) - x(stretch[0].at) >= 100 / _MOST_LABELS or until == end:
                self.labels.append((min(x(stretch[0].at), 92), numbers.get(stretch[0].version, 0)))


def moment(at: float) -> Markup:
    """The page's script puts it in the reader's time zone."""
    words = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(at))
    return Markup('<local-time datetime="{}">{}</local-time>').format(utc(int(at)), words)
