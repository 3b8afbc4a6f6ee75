"""Keeps other people's text as text in terminals and file names."""

import hashlib
import math
import re
import time
from collections.abc import Sequence
from functools import lru_cache

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with everything that a terminal would obey spelt out. Tabs and newlines stay."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def file_name(name: str) -> str:
    """A safe file name for `name`: itself if it is plain, and distinct for distinct names."""
    plain = re.sub(r"[^A-Za-z0-9_-]+", "_", name).strip("_-")[:60]
    if plain == name and plain:
        return name
    digest = hashlib.sha256(name.encode(errors="backslashreplace")).hexdigest()[:8]
    return f"{plain or 'bot'}.{digest}"


def counted(number: int, one: str, many: str | None = None) -> str:
    """`1 match`, `1,200 matches`."""
    plural = many or one + ("es" if one.endswith("ch") else "s")
    return f"{number:,} {one if number == 1 else plural}"


def listed(names: Sequence[str], most: int = 10) -> str:
    """`a`, `a and b`, `a, b and c`, or the first `most` and how many more."""
    *first, last = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else names
    return f"{', '.join(first)} and {last}" if first else last


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + "..."


def duration_in_words(seconds: float) -> str:
    """`45 s`, `12 min`, `3 h 20 min` or `2 d 4 h`, rounded up."""
    if seconds < 90:
        return f"{math.ceil(seconds)} s"
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    if hours < 48:
        return f"{hours} h {minutes} min" if hours else f"{minutes} min"
    days, hours = divmod(math.ceil(seconds / 3600), 24)
    return f"{days:,} d {hours} h"


@lru_cache(maxsize=1)
def utc(seconds: int) -> str:
    """A time as records spell it: `2027-02-01T16:00:00Z`."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
