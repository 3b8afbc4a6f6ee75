"""Each parameter's course, as a picture and as a line of text."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from arena.config.parameters import Range
from arena.model.files import whole

_WIDTH, _HEIGHT, _LEFT, _GAP = 640, 120, 70, 60
_BARS, _COLUMNS = "▁▂▃▄▅▆▇█", 30


def sparkline(span: Range, course: Sequence[float]) -> str:
    """The lowest bar is the bottom of the range, and the highest its top."""
    columns = min(_COLUMNS, len(course))
    shown = (course[n * (len(course) - 1) // (columns - 1)] for n in range(columns))
    return "".join(_BARS[round(_share(span, value) * (len(_BARS) - 1))] for value in shown)


def write_plot(
    path: Path,
    ranges: Sequence[Range],
    course: Mapping[str, Sequence[float]],
    best: Mapping[str, float],
    matches: int,
) -> None:
    width, height = _LEFT + _WIDTH + 20, len(ranges) * (_HEIGHT + _GAP) + 10
    panels = (
        f'<g transform="translate({_LEFT} {number * (_HEIGHT + _GAP) + 35})">'
        f"{_panel(span, course[span.name], best[span.name], matches)}</g>\n"
        for number, span in enumerate(ranges)
    )
    with whole(path) as file:
        file.write(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            'font-family="sans-serif" font-size="13">\n'
            f'<rect width="100%" height="100%" fill="white"/>\n{"".join(panels)}</svg>\n'.encode()
        )


def _panel(span: Range, course: Sequence[float], best: float, matches: int) -> str:
    """A parameter's name has no character that XML would need escaped."""

    def y(value: float) -> str:
        return f"{(1 - _share(span, value)) * _HEIGHT:.1f}"

    points = " ".join(f"{n * _WIDTH / (len(course) - 1):.1f},{y(v)}" for n, v in enumerate(course))
    return (
        f'<text y="-10"><tspan font-weight="bold">{span.name}</tspan>'
        f" from {span.start:g} to {best:g} (dashed)</text>"
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="none" stroke="#bbb"/>'
        f'<path d="M0 {y(best)}H{_WIDTH}" stroke="#777" stroke-dasharray="4"/>'
        f'<polyline points="{points}" fill="none" stroke="#1f5fbf" stroke-width="2"/>'
        f'<g text-anchor="end" fill="#555"><text x="-6" y="10">{span.high:g}</text>'
        f'<text x="-6" y="{_HEIGHT}">{span.low:g}</text>'
        f'<text x="{_WIDTH}" y="{_HEIGHT + 16}">{matches:,} matches</text></g>'
    )


def _share(span: Range, value: float) -> float:
    return (value - span.low) / (span.high - span.low)
