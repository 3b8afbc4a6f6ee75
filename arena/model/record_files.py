"""Reads the records in a file: one on each line, in a JSON array, or indented as `jq .` does."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import chain, count

from arena.model.decoding import LONGEST_LINE, BadLine
from arena.model.errors import InputError
from arena.model.text import shortened
from referee.record import InvalidRecord, Record

LONGEST_LABEL = 200
"""Of a name, an id, and all else that a table or a heading may repeat."""
LONGEST_TEXT = 10_000
"""Of an action, a note, or the detail of a forfeit."""
MOST_SEATS = 100
"""The fit compares tied seats pair by pair."""
MOST_BOTS = 2000
"""The fit and the chances hold a number for every pair of bots."""
MOST_PAIRS = 20_000_000
"""The same, over all games: the sum of the squares of their numbers of players."""
MOST_GAMES = 1000
_LONGEST_FAULT = 300
_MOST_BLANK_LINES = 100_000

_SPREAD_OUT = re.compile(r'\s*(\[\s*[{\]]|\{\n\s+")')
_BETWEEN = re.compile(r"[\s,\[\]]*")


def start_of(lines: Iterable[str]) -> tuple[str, Iterator[str]]:
    """The beginnings of the first two lines that are not blank, and all the lines again."""
    rest, head, start = iter(lines), [], list[str]()
    while len(start) < 2 and (line := next(rest, None)) is not None:
        head.append(line)
        if len(head) > _MOST_BLANK_LINES:
            raise InputError(f"it begins with over {_MOST_BLANK_LINES:,} empty lines")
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
            _check_sizes(record := Record.from_json(text))
            check(record)
        except InvalidRecord as fault:
            yield place, InvalidRecord(shortened(str(fault), _LONGEST_FAULT))
        else:
            yield place, record


def valid_records(lines: Iterable[str], check: Callable[[Record], object]) -> Iterator[Record]:
    """The first fault raises `InputError`."""
    for place, record in read_records(lines, check):
        if isinstance(record, InvalidRecord):
            raise InputError(f"{place}: {record}")
        yield record


def check_field(players: Mapping[str, Collection[str]]) -> None:
    """Raises `InputError` if these, by game, are too many to rate."""
    if len(players) > MOST_GAMES:
        raise InputError(f"there are {len(players):,} games; at most {MOST_GAMES:,} can be rated")
    if (bots := len(set[str]().union(*players.values()))) > MOST_BOTS:
        raise InputError(f"there are {bots:,} players; at most {MOST_BOTS:,} can be rated")
    if sum(len(own) ** 2 for own in players.values()) > MOST_PAIRS:
        raise InputError(
            f"{len(players):,} games with so many players are too much to rate at once; "
            "put the games in files of their own"
        )


def _check_sizes(record: Record) -> None:
    if max(len(record.ranks), len(record.bots)) > MOST_SEATS:
        raise InvalidRecord(f"it has more seats than the limit of {MOST_SEATS}")
    limits: tuple[tuple[str, Iterable[str], int], ...] = (
        ("bots", record.bots, LONGEST_LABEL),
        ("game", [record.game], LONGEST_LABEL),
        ("match", [record.match], LONGEST_LABEL),
        ("time", [record.time, *record.seat_times], LONGEST_LABEL),
        ("played_at", [record.played_at], LONGEST_LABEL),
        ("versions", ["".join(record.versions)], LONGEST_TEXT),
        ("options", [str(record.options)], LONGEST_TEXT),
        ("parameters", map(str, record.parameters), LONGEST_TEXT),
        ("actions", [action for _, action in record.actions], LONGEST_TEXT),
        ("notes", [note.text for note in record.notes], LONGEST_TEXT),
        ("forfeits", [forfeit.detail for forfeit in record.forfeits], LONGEST_TEXT),
    )
    for key, texts, most in limits:
        if max(map(len, texts), default=0) > most:
            raise InvalidRecord(f'"{key}" has a text longer than the limit of {most:,} characters')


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
