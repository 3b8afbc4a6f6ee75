"""Reads results from anywhere: exported records, or a table."""

import io
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from typing import BinaryIO, cast

from arena.model.decoding import checked_lines
from arena.model.errors import InputError
from arena.model.results import Result, Tally
from arena.model.text import counted
from arena.rating.records import read_records
from arena.rating.table import read_table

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


def read_results(file: BinaryIO, name: str) -> ResultsFile:
    """The results in a file. `name` is for messages."""
    try:
        return _read(io.BufferedReader(cast(io.RawIOBase, file)))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _read(file: io.BufferedReader) -> ResultsFile:
    if file.peek().startswith(_WORKBOOKS):
        raise InputError("this is a workbook or an archive; save the sheet as CSV")
    lines = checked_lines(file)
    head = list(islice(lines, 10))
    text = chain(head, lines)
    repeats: Counter[Result] = Counter()
    unfinished = 0
    if next(filter(str.strip, head), "").lstrip().startswith("{"):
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
    games = {result.game for result in counts}
    return ResultsFile(results, tallies, [*skipped, *_look_alikes(games), *_look_alikes(bots)])


def _look_alikes(names: Iterable[str]) -> list[str]:
    """A warning for each name that seems to be spelt in several ways."""
    spellings = defaultdict(list)
    for name in sorted(names):
        folded = unicodedata.normalize("NFKC", name).casefold()
        visible = "".join(filter(str.isprintable, folded))
        spellings[visible.replace(" ", "").rstrip(".")].append(repr(name))
    return [
        f"{' and '.join(alike)} look like one name, but are rated apart"
        for alike in spellings.values()
        if len(alike) > 1
    ]
