"""Shapes, as SVG. Every text is escaped. A `style` names classes in `board.css`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from itertools import pairwise
from math import atan2, cos, dist, sin

__all__ = [
    "SEAT_COLOURS",
    "SIZE_NAMES",
    "Point",
    "Svg",
    "arrow",
    "badge",
    "circle",
    "cross",
    "element",
    "group",
    "placed",
    "polygon",
    "pyramid",
    "rect",
    "stack",
    "text",
]

Point = tuple[float, float]

SEAT_COLOURS = ("orange", "purple", "pink")
"""None is red, yellow, green or blue, which some games give a meaning of their own."""
SIZE_NAMES = {1: "small", 2: "medium", 3: "large"}

# By pips: half the width, and the height.
_PYRAMIDS = {1: (19, 44), 2: (27, 61), 3: (35, 78)}


class Svg(str):
    """Markup. Any other string is text."""


def element(tag: str, *children: str, style: str = "", **attributes: str | float) -> Svg:
    """Any element. An underscore in an attribute's name stands for a hyphen."""
    named = {"class": style, **attributes} if style else attributes
    spelt = "".join(f' {name.replace("_", "-")}="{_value(v)}"' for name, v in named.items())
    inside = "".join(child if isinstance(child, Svg) else escape(child) for child in children)
    return Svg(f"<{tag}{spelt}>{inside}</{tag}>" if inside else f"<{tag}{spelt}/>")


def group(children: Iterable[Svg], style: str = "") -> Svg:
    return element("g", *children, style=style)


def placed(
    at: Point, *children: Svg, scale: float = 1, came_from: Point | None = None, title: str = ""
) -> Svg:
    """Shapes drawn around (0, 0), put `at` a point. A replay slides them in from `came_from`."""
    if title:
        children = (element("title", title), *children)
    transform = f"translate({_points([at])})" + (f" scale({scale:g})" if scale != 1 else "")
    shapes = element("g", *children, transform=transform)
    if came_from is None or came_from == at:
        return shapes
    return element("g", shapes, data_from=_points([(came_from[0] - at[0], came_from[1] - at[1])]))


def rect(centre: Point, width: float, height: float, style: str, radius: float = 0) -> Svg:
    x, y = centre[0] - width / 2, centre[1] - height / 2
    return element("rect", style=style, x=x, y=y, width=width, height=height, rx=radius)


def circle(centre: Point, radius: float, style: str) -> Svg:
    return element("circle", style=style, cx=centre[0], cy=centre[1], r=radius)


def polygon(points: Iterable[Point], style: str) -> Svg:
    return element("polygon", style=style, points=_points(points))


def text(centre: Point, words: str, style: str = "label", size: float = 22) -> Svg:
    x, y = centre
    return element("text", words, style=style, x=x, y=y + 0.35 * size, font_size=size)


def badge(centre: Point, words: str, style: str = "badge", radius: float = 14) -> Svg:
    """A letter or a number on a disc."""
    return group([circle(centre, radius, ""), text(centre, words, "", 1.35 * radius)], style)


def cross(centre: Point, reach: float = 20) -> Svg:
    """Marks a capture."""
    path = f"M{-reach},{-reach}L{reach},{reach}M{-reach},{reach}L{reach},{-reach}"
    return placed(centre, element("path", style="cross", d=path))


def arrow(points: Sequence[Point], style: str = "arrow", short: float = 30) -> Svg:
    """A line through `points`, whose head stops `short` of the last."""
    *earlier, (x, y) = points
    angle = atan2(y - earlier[-1][1], x - earlier[-1][0])

    def back(length: float, aside: float = 0) -> Point:
        along, across = cos(angle), sin(angle)
        return x - length * along - aside * across, y - length * across + aside * along

    short = min(short, dist(earlier[-1], (x, y)) / 2)
    line = element("polyline", points=_points([*earlier, back(short + 16)]))
    head = polygon([back(short), back(short + 22, 12), back(short + 22, -12)], "")
    return group([line, head], style)


@lru_cache(maxsize=64)
def pyramid(seat: int, pips: int, *, marked: bool = True) -> Svg:
    """A standing pyramid around (0, 0), with its pips if it is `marked`."""
    half, height = _PYRAMIDS[pips]
    foot = height / 2 - 2
    apex, corner = (0, foot - height), (half / 2, foot + 5)
    faces = [
        polygon([apex, (-half, foot), corner], "lit"),
        polygon([apex, corner, (half, foot - 4)], "shaded"),
    ]
    return group([*faces, *(_pips(pips, -half / 5, foot - 7) if marked else ())], f"seat{seat}")


@lru_cache(maxsize=1024)
def stack(pyramids: tuple[tuple[int, int], ...]) -> Svg:
    """Each (seat, pips), from the bottom up, within one square.

    Those beneath the top are cut down to their bases, so that a large hides nothing.
    """
    *beneath, (seat, pips) = pyramids
    if not beneath:
        return pyramid(seat, pips)
    thickness = min(17, 54 / len(beneath))
    height = _PYRAMIDS[pips][1] + 5
    scale = min(1, (92 - thickness * len(beneath)) / height)
    floor = (thickness * len(beneath) + scale * height) / 2
    levels = [floor - level * thickness for level in range(len(pyramids))]
    bases = [_base(*piece, *span) for piece, span in zip(beneath, pairwise(levels), strict=True)]
    top = placed((0, levels[-1] - scale * (height / 2 + 1)), pyramid(seat, pips), scale=scale)
    return group([*bases, top])


def _base(seat: int, pips: int, bottom: float, top: float) -> Svg:
    half, inset = _PYRAMIDS[pips][0] + 3, (bottom - top) / 3
    corners = [(-half, bottom), (half, bottom), (half - inset, top + 1), (inset - half, top + 1)]
    marks = _pips(pips, 0, (top + bottom + 1) / 2) if bottom - top >= 9 else ()
    return group([polygon(corners, "lit"), *marks], f"seat{seat}")


def _pips(pips: int, x: float, y: float) -> list[Svg]:
    return [circle((x + 11 * (pip - (pips - 1) / 2), y), 3.7, "pip") for pip in range(pips)]


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_value(x)},{_value(y)}" for x, y in points)


def _value(value: str | float) -> str:
    return escape(value) if isinstance(value, str) else f"{round(value, 1) + 0:g}"
