"""Finds the invalid records in a file of JSON Lines."""

import codecs
import io
import math
from collections.abc import Iterator

from referee.game import FORFEIT
from referee.record import InvalidRecord, Record
from referee.replay import game_of, replay

LONGEST_LINE = 32_000_000
"""In characters. The longest match that any built-in game allows takes about a third of it."""

# Stands for bytes that are not text. No decoder gives it for any that are.
_BAD_BYTES = "\udcff"
codecs.register_error("arena.mark", lambda error: (_BAD_BYTES, getattr(error, "end", 0)))


def verdicts(file: io.BufferedReader) -> Iterator[tuple[int, str | None]]:
    """For each line that is not blank: its number, and why it is invalid or None."""
    for number, line in enumerate(_lines(file), 1):
        if line is None:
            yield number, f"the line is longer than the limit of {LONGEST_LINE:,} characters"
        elif _BAD_BYTES in line:
            yield number, f"broken text: character {line.index(_BAD_BYTES) + 1} is not Unicode"
        elif line.strip():
            yield number, _fault(line)


def _lines(file: io.BufferedReader) -> Iterator[str | None]:
    """Each line, or None for one that is too long to hold."""
    # Windows PowerShell's `>` writes UTF-16: a byte order mark, then ASCII padded with zeros.
    head = file.peek(4)[:4]
    wide = head[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) and not all(head[2:] or b"\0")
    text = io.TextIOWrapper(file, "utf-16" if wide else "utf-8", errors="arena.mark")
    while line := text.readline(LONGEST_LINE + 1):
        if len(line) <= LONGEST_LINE or line.endswith("\n"):
            # Files that were joined have a mark at the start of each.
            yield line.lstrip("\ufeff").removesuffix("\n")
            continue
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE)
        yield None


def _fault(line: str) -> str | None:
    try:
        check_record(Record.from_json(line))
    except InvalidRecord as error:
        return str(error)
    return None


def check_record(record: Record) -> None:
    """Raise `InvalidRecord` unless it replays, and all that an arena added to it fits."""
    game = game_of(record)
    forfeited = []
    drawable = 0
    for decision in replay(record):
        for seat, action in zip(decision.seats, decision.actions, strict=True):
            if action == FORFEIT or (action, True) == game.late_action(decision.before, seat):
                forfeited.append(seat)
        drawable += len(decision.seats) == 1
    if not record.foreign:
        _check_extras(record, sorted(forfeited), drawable)


def _check_extras(record: Record, forfeited: list[int], drawable: int) -> None:
    if record.bots and len(record.bots) != len(record.ranks):
        raise InvalidRecord(f'"bots" names {len(record.bots)} for {len(record.ranks)} seats')
    if record.times_ms and len(record.times_ms) != len(record.actions):
        raise InvalidRecord(
            f'"times_ms" has {len(record.times_ms)} for {len(record.actions)} actions'
        )
    if not all(0 <= charge < math.inf for charge in record.times_ms):
        raise InvalidRecord('"times_ms" has a time that is negative or not finite')
    if not 0 <= record.opening <= drawable:
        raise InvalidRecord(f'"opening" is {record.opening}, but must be from 0 to {drawable}')
    named = sorted(forfeit.seat for forfeit in record.forfeits)
    if named != forfeited:
        raise InvalidRecord(f'"forfeits" names the seats {named}, but the actions give {forfeited}')
