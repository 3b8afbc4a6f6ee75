"""An attempt, and which of an entrant's attempts is the latest."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property, cmp_to_key
from pathlib import Path

from arena.bots.errors import BotFault
from arena.bots.source.archives import is_archive_name, without_archive_suffix
from arena.bots.source.contents import hand_in
from arena.bots.source.entries import digest
from arena.model.settings import Defaults
from arena.model.text import printable

Time = tuple[int, ...]
"""The year, the month and the day, and then as much of the time of day as is known."""

_MOST_FALLBACKS = 10
_SAME_TIME_SECONDS = 2
# Browsers number a file that is saved again: bot-1.zip, bot (2).zip.
COPY_NUMBER = re.compile(r"(?:-| ?\()(\d{1,2})\)?\Z")
YEAR_FIRST = re.compile(
    r"(?<!\d)(20\d\d)([-_.]?)(0\d|1[012])\2([0-3]\d)"
    r"(?:(?:[-_ T]| at )?([012]\d)([-_.:h]?)([0-5]\d)(?:\6([0-5]\d))?)?(?!\d)(?! ?[ap]m\b)",
    re.IGNORECASE,
)
_IN_WORDS = re.compile(
    r"(?:\b[a-z]{3,9}\.? \d\d?|\b\d\d? [a-z]{3,9}\.?),? 20\d\d,? \d\d?:?\d\d(?: ?[ap]m)?\b",
    re.IGNORECASE,
)


@dataclass
class Sender:
    """Who a course site says handed it in."""

    ids: Sequence[str]
    name: str = ""


@dataclass(eq=False)
class Attempt:
    """What one person handed in at one time."""

    files: dict[str, Path]
    """Files and folders in the inbox, by the names that the student gave them."""
    site: str = ""
    senders: Sequence[Sender] = ()
    time: Time = ()
    upload: int = 0
    """The site's number for it, which rises with every upload."""
    late: bool | None = None
    fault: tuple[str, str] | None = None
    """The kind and the cause, if its names already show that it can't be a bot."""
    source: Path = field(default_factory=Path)
    """Where it lies as one file or folder."""

    @property
    def label(self) -> str:
        """Its names in the inbox."""
        names = sorted(path.name for path in self.files.values())
        return printable("; ".join(names)).replace("\n", r"\n")

    @cached_property
    def content(self) -> object:
        """Equal for attempts that are the same bot."""
        try:
            with hand_in(self.source, Defaults()) as entries:
                return digest(entries)
        except BotFault:
            return self


def time_in(text: str) -> Time:
    """The date and time in a name or a cell. Empty where day and month could be swapped."""
    if found := YEAR_FIRST.search(text):
        return tuple(int(part) for part in found.group(1, 3, 4, 5, 7, 8) if part)
    if found := _IN_WORDS.search(text):
        return parsed_time(re.sub(r"(?<= )(\d\d?)(\d\d)(?= ?[apAP][mM]$|$)", r"\1:\2", found[0]))[
            :5
        ]
    return ()


def parsed_time(text: str) -> Time:
    from dateutil.parser import parse

    try:
        time: datetime = parse(text)
    except (ValueError, OverflowError):
        return ()
    return tuple((time.astimezone(UTC) if time.tzinfo else time).timetuple()[:6])


def latest_first(attempts: Sequence[Attempt]) -> list[Attempt]:
    """As far as the order is certain, so empty if nothing says which is the latest."""
    left = sorted(attempts, key=cmp_to_key(compared), reverse=True)
    ordered: list[Attempt] = []
    while left and len(ordered) <= _MOST_FALLBACKS:
        first, *left = left
        rivals = [other for other in left if compared(first, other) <= 0]
        if any(other.content != first.content for other in rivals):
            break
        ordered.append(first)
        left = [other for other in left if other not in rivals]
    return ordered


def compared(one: Attempt, other: Attempt) -> int:
    """1 if `one` is later, -1 if it is earlier, and 0 if there is no sign or the signs disagree."""
    known = min(len(one.time), len(other.time))
    if order := _order(one.time[:known], other.time[:known]):
        return order
    signs = set(_signs(one, other)) - {0}
    return signs.pop() if len(signs) == 1 else 0


def _signs(one: Attempt, other: Attempt) -> Iterator[int]:
    if one.site or other.site:
        # The dates in a site's download are those of the downloading.
        if one.upload and other.upload:
            yield _order((one.upload,), (other.upload,))
        if one.late is not None and other.late is not None:
            yield one.late - other.late
        return
    (shape, copy, numbers), (other_shape, other_copy, other_numbers) = map(_marks, (one, other))
    if shape == other_shape and one.senders == other.senders:
        yield _order((copy,), (other_copy,))
        # Each number is a sign of its own, since several may be a date in any order.
        pairs = zip(numbers, other_numbers, strict=True)
        yield from (_order((a,), (b,)) for a, b in pairs)
    gap = _date(one) - _date(other)
    yield _order((gap,), (0,)) if abs(gap) > _SAME_TIME_SECONDS else 0


def stem_of(path: Path) -> str:
    if os.path.isdir(path):
        return path.name
    return without_archive_suffix(path.name) if is_archive_name(path.name) else path.stem


def _marks(attempt: Attempt) -> tuple[list[str], int, list[int]]:
    """A name's words, its copy number, and its other numbers, as in `v2`."""
    stem = stem_of(attempt.source).casefold()
    copy = None if YEAR_FIRST.search(stem[-20:]) and stem[-1] != ")" else COPY_NUMBER.search(stem)
    parts = re.split(r"([0-9]+)", stem[: copy.start()] if copy else stem)
    return parts[::2], int(copy[1]) if copy else 0, list(map(int, parts[1::2]))


def _date(attempt: Attempt) -> float:
    try:
        return attempt.source.stat().st_mtime
    except OSError:
        return 0


def _order(one: tuple[float, ...], other: tuple[float, ...]) -> int:
    return (one > other) - (one < other)
