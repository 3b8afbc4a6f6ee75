"""Reads results from anywhere: exported records, or a table."""

import io
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO, cast

from arena.model.decoding import checked_lines
from arena.model.errors import InputError
from arena.model.events import Listener, Progress
from arena.model.record_files import check_field, holds_records, start_of
from arena.model.results import Result, Tally
from arena.model.text import counted
from arena.rating.records import results_of
from arena.rating.table import Skipped, read_table

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class ResultsFile:
    """The matches in one file."""

    results: list[Result]
    """In the file's order."""
    tallies: list[Tally]
    warnings: list[str]


def read_results(file: BinaryIO, name: str, on_event: Listener = lambda event: None) -> ResultsFile:
    """The results in a file. `name` is for messages."""
    try:
        return _read(io.BufferedReader(cast(io.RawIOBase, file)), on_event)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _read(file: io.BufferedReader, on_event: Listener) -> ResultsFile:
    if file.peek().startswith(_WORKBOOKS):
        raise InputError("this is a workbook or an archive; save the sheet as CSV")
    start, lines = start_of(_reported(checked_lines(file), on_event))
    repeats: Counter[Result] = Counter()
    causes: Counter[Skipped] = Counter()
    if holds_records(start):
        results, repeats = results_of(lines)
    else:
        results, causes = read_table(lines)
    skipped = [f"skipped {counted(rows, *cause)}" for cause, rows in causes.items()]
    if not results:
        raise InputError("; ".join(["there are no results to rate", *skipped]))

    counts = Counter(results)
    games: defaultdict[str, set[str]] = defaultdict(set)
    for result in counts:
        games[result.game].update(result.bots)
    check_field(games)
    bots = set[str]().union(*games.values())
    tallies = [Tally(result, count, count - repeats[result]) for result, count in counts.items()]
    return ResultsFile(results, tallies, [*skipped, *_look_alikes(games), *_look_alikes(bots)])


def _reported(lines: Iterable[str], on_event: Listener) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if number % 5000 == 0:
            on_event(Progress(f"Read {number:,} lines", number, None))
        yield line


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
