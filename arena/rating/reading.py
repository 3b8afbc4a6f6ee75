"""Reads results from anywhere: exported records, or a table."""

import codecs
import io
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TextIO

from arena.errors import InputError
from arena.rating.records import read_records
from arena.rating.table import read_table
from arena.results import Result, Tally
from arena.text import counted

MOST_BOTS = 2000
"""The fit and the chances hold a number for every pair of bots."""

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class ResultsFile:
    """The matches in one file."""

    results: list[Result]
    """In the file's order."""
    tallies: list[Tally]
    warnings: list[str]


def read_results(data: bytes, name: str) -> ResultsFile:
    """The results in a file's contents. `name` is for messages."""
    try:
        return _read(data)
    except (InputError, UnicodeError) as error:
        raise InputError(f"{name}: {error}") from None


def _read(data: bytes) -> ResultsFile:
    if data.startswith(_WORKBOOKS):
        raise InputError("this is a workbook or an archive; save the sheet as CSV")
    text = _text(data)
    holds_records = text.read(4096).lstrip().startswith("{")
    text.seek(0)
    repeats: Counter[Result] = Counter()
    unfinished = 0
    if holds_records:
        results, repeats = read_records(text)
    else:
        results, unfinished = read_table(text)
    skipped = [f"skipped {counted(unfinished, 'unfinished game')} (*)"] if unfinished else []
    if not results:
        raise InputError("; ".join(["there are no results to rate", *skipped]))

    counts = Counter(results)
    bots = {bot for result in counts for bot in result.bots}
    if len(bots) > MOST_BOTS:
        raise InputError(f"there are {len(bots):,} players; at most {MOST_BOTS:,} can be rated")
    tallies = [Tally(result, count, count - repeats[result]) for result, count in counts.items()]
    return ResultsFile(results, tallies, [*skipped, *_look_alikes(bots)])


def _text(data: bytes) -> TextIO:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    else:
        try:
            data.decode()
            encoding = "utf-8-sig"
        except UnicodeDecodeError:
            encoding = "cp1252"
    return io.TextIOWrapper(io.BytesIO(data), encoding, newline="")


def _look_alikes(bots: Iterable[str]) -> list[str]:
    spellings = defaultdict(list)
    for bot in sorted(bots):
        spellings["".join(bot.casefold().split())].append(repr(bot))
    return [
        f"{' and '.join(names)} differ only in case or spaces, and are rated apart"
        for names in spellings.values()
        if len(names) > 1
    ]
