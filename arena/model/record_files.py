"""Reads the records in a file: one on each line, in a JSON array, or indented as `jq .` does."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count

from arena.model.decoding import LONGEST_LINE, BadLine
from arena.model.errors import InputError
from referee.record import InvalidRecord, Record

_SPREAD_OUT = re.compile(r'\s*(\[\s*[{\]]|\{\n\s+")')
_BETWEEN = re.compile(r"[\s,\[\]]*")


def start_of(lines: Iterable[str]) -> tuple[str, Iterator[str]]:
    """The beginnings of the first two lines that are not blank, and all the lines again."""
    rest, head, start = iter(lines), [], list[str]()
    while len(start) < 2 and (line := next(rest, None)) is not None:
        head.append(line)
        start += [line[:1000]] if line.strip() else []
    return "".join(start), chain(head, rest)


def holds_records(start: str) -> bool:
    return start.lstrip().startswith("{") or bool(_SPREAD_OUT.match(start))


def read_records(
    lines: Iterable[str], check: Callable[[Record], object]
) -> Iterator[tuple[str, Record | InvalidRecord]]:
    """Where each record is (`line 3` or `record 3`), and it or its fault. `check` may raise one."""
    for place, text in _texts(lines):
        try:
            if isinstance(text, BadLine):
                raise InvalidRecord(text)
            check(record := Record.from_json(text))
        except InvalidRecord as fault:
            yield place, fault
        else:
            yield place, record


def valid_records(lines: Iterable[str], check: Callable[[Record], object]) -> Iterator[Record]:
    """The first fault raises `InputError`."""
    for place, record in read_records(lines, check):
        if isinstance(record, InvalidRecord):
            raise InputError(f"{place}: {record}")
        yield record


def _texts(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    start, lines = start_of(lines)
    if _SPREAD_OUT.match(start):
        yield from _from_document(lines)
        return
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield f"line {number}", line if isinstance(line, BadLine) else line.removesuffix("\n")


def _from_document(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    kept, size = [], 0
    for number, line in enumerate(lines, 1):
        kept.append(line)
        if (size := size + len(line)) > LONGEST_LINE:
            cause = f"JSON that is not one record a line may have {LONGEST_LINE:,} characters"
            line = BadLine(f"{cause} at most; `jq -c '.[]'` puts an array's records on lines")
        if isinstance(line, BadLine):
            yield f"line {number}", line
            return
    text, end, decoder = "".join(kept).rstrip(), 0, json.JSONDecoder()
    for number in count(1):
        between = _BETWEEN.match(text, end)
        if not between or (start := between.end()) == len(text):
            break
        try:
            end = decoder.raw_decode(text, start)[1]
        except (ValueError, RecursionError) as error:
            yield f"record {number}", BadLine(f"broken JSON: {error}")
            return
        yield f"record {number}", text[start:end]
    if text.lstrip().startswith("[") and not text.endswith("]"):
        yield f"record {number}", BadLine("the file ends inside its array; was it cut short?")
