"""The numbers that a bot finds in `turn.parameters`, and the ranges in which to tune them."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from arena.model.errors import InputError

MOST_PARAMETERS = 1000
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]{0,63}")

Given = Mapping[str, Any] | Sequence[str]
"""A dict by name, or the command line's `NAME=...` texts."""


class Range(NamedTuple):
    name: str
    start: float
    low: float
    high: float


def read_values(given: Given) -> tuple[tuple[str, float], ...]:
    return tuple(sorted((name, value) for name, (value,) in _read(given, "NAME=VALUE")))


def read_ranges(given: Given) -> list[Range]:
    ranges = [Range(name, *numbers) for name, numbers in _read(given, "NAME=START:LOW:HIGH")]
    if not ranges:
        raise InputError("--parameter: give at least one, as in --parameter depth=3:1:8")
    for name, start, low, high in ranges:
        if not 0 < high - low < math.inf:
            raise InputError(f"--parameter {name}: LOW ({low:g}) must be below HIGH ({high:g})")
        if not low <= start <= high:
            raise InputError(
                f"--parameter {name}: the start, {start:g}, is not between {low:g} and {high:g}; "
                "the order is START:LOW:HIGH"
            )
    return sorted(ranges)


def _read(given: Given, form: str) -> Iterator[tuple[str, list[float]]]:
    texts = [given] if isinstance(given, str) else given
    pairs = texts.items() if isinstance(texts, Mapping) else [t.partition("=")[::2] for t in texts]
    if len(pairs) > MOST_PARAMETERS:
        raise InputError(f"--parameter: {len(pairs):,} are over the limit of {MOST_PARAMETERS:,}")
    seen = set()
    for written, value in pairs:
        if not _NAME.fullmatch(name := str(written).strip()):
            raise InputError(
                f"--parameter: {name!r} is not a name; write {form}, with a name of up to 64 "
                "letters, digits, _, . and -"
            )
        if name in seen:
            raise InputError(f"--parameter {name}: it is given twice")
        seen.add(name)
        parts = value.split(":") if isinstance(value, str) else value
        try:
            numbers = [float(part) for part in (parts if isinstance(parts, Sequence) else [parts])]
        except (TypeError, ValueError, OverflowError):
            numbers = []
        if len(numbers) != form.count(":") + 1 or not all(map(math.isfinite, numbers)):
            raise InputError(f"--parameter {name}: write {form}, in numbers, not {value!r}")
        yield name, numbers
