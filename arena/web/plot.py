"""Line plots, laid out in percentages so that a page can draw them at any size."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

_MOST_POINTS = 500
_MARGIN = 0.06
_OFF_THE_SCALE = 100


class Band(NamedTuple):
    """The strip of a plot that is nearer to one point than to any other."""

    x: int
    y: float
    left: str
    width: str


def _without_outliers(heights: list[float]) -> list[float]:
    """Bots give a won game a value such as a million, which would flatten all the others."""
    sizes = sorted(abs(height) for height in heights if height)
    for smaller, larger in pairwise(sizes[(len(sizes) - 1) // 2 :]):
        if larger > _OFF_THE_SCALE * smaller:
            return [height for height in heights if abs(height) <= smaller]
    return heights


class Plot:
    """A line through points in order of x, from 0 to `width`. It has room for `levels` too."""

    def __init__(
        self,
        points: Sequence[tuple[int, float]],
        width: int,
        levels: Iterable[float] = (),
        *,
        has_outliers: bool = True,
    ) -> None:
        self.points, self.width = points, max(1, width)
        heights = [*levels, *(y for _, y in points)]
        self.low, self.high = min(heights), max(heights)
        usual = _without_outliers(heights) if has_outliers else heights
        room = (max(usual) / 4 - min(usual) / 4) or max(map(abs, usual))
        self._bottom = max(self.low, min(usual) - room)
        self._top = min(self.high, max(usual) + room)

    def x(self, x: float) -> str:
        return f"{x / self.width:.2%}"

    def y(self, y: float) -> str:
        # In halves, so that the range between any two floats is one too.
        span = self._top / 2 - self._bottom / 2
        share = (self._top / 2 - min(max(y, self._bottom), self._top) / 2) / span if span else 0.5
        return f"{_MARGIN + (1 - 2 * _MARGIN) * share:.2%}"

    @property
    def line(self) -> str:
        """For a polyline in a box of 100 by 100."""
        step = 1 + len(self.points) // _MOST_POINTS
        drawn = [*self.points[:-1:step], self.points[-1]]
        return " ".join(f"{self.x(x)[:-1]},{self.y(y)[:-1]}" for x, y in drawn)

    @property
    def bands(self) -> list[Band]:
        xs = [x for x, _ in self.points]
        edges = [0, *((a + b) / 2 for a, b in pairwise(xs)), self.width]
        return [
            Band(x, y, self.x(left), self.x(right - left))
            for (x, y), left, right in zip(self.points, edges, edges[1:], strict=False)
        ]
