"""Reads two-player results from a table, as people and spreadsheets save one."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import itemgetter

from arena.model.errors import InputError
from arena.model.record_files import LONGEST_LABEL
from arena.model.results import Result

GAME = "results"
"""What stands for the game's id, which a table doesn't give."""

Skipped = tuple[str, str]
"""What to call one such row, and several."""

_HEADINGS = (("player1", "white"), ("player2", "black"), ("result",))
_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 100

_RANKS = {
    **dict.fromkeys(["1-0", "1.0-0.0"], (1, 2)),
    **dict.fromkeys(["0-1", "0.0-1.0"], (2, 1)),
    **dict.fromkeys(["1/2-1/2", "½-½", "0.5-0.5", ".5-.5", "1/2", "½", "draw"], (1, 1)),
}
_UNFINISHED = "*"
_BYE = re.compile(r"\W*bye\W*|-+", re.IGNORECASE)
_UNKNOWN = re.compile(r"\?+")
_DASHES = re.compile("[\u2010-\u2015\u2212:]")
# An apostrophe or ="..." is how people stop a spreadsheet from making a date of a result.
_PADDING = re.compile(r"""[\s'"=]""")
_DATE = re.compile(
    r"""
    \d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}(?![-/\d]).*  # 01/01/2000, 2000-01-01 00:00
    | \d{1,2}[-/. ]+[^\W\d]{3,}.*                # 1-Jan, 01. Feb
    | [^\W\d]{3,}[-/. ]+\d{1,4}.*                # Jan-00
    | \d{1,2}[-/.]\d{4} | 0\d[-/.]\d\d\.?        # 01/2000, 01.02.
    | \d{1,2}:\d\d(:\d\d)?(\ [AP]M)?             # 1:0 as a time
    | [34]\d{4}([.,]0+)?                         # 36526, a date shown as a number
    """,
    re.VERBOSE,
)


def read_table(lines: Iterator[str]) -> tuple[list[Result], Counter[Skipped]]:
    """The results in order, and how many rows were skipped for each cause."""
    delimiter, header_row, columns = _find_header(lines)
    pick, width = itemgetter(*columns), max(columns) + 1
    results = []
    skipped: Counter[Skipped] = Counter()
    # A long table says the same few things again and again, so each is worked out once.
    known: dict[tuple[str, ...], Result] = {}
    number = header_row
    try:
        # Strict, or a quote that is never closed would swallow the rows below it.
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            cells = pick(row if len(row) >= width else row + [""] * width)
            if cells in known:
                results.append(known[cells])
            elif cause := _no_game(*cells):
                skipped[cause] += 1
            elif "".join(row).strip() and not _columns(row):
                known[cells] = _result(f"row {number + 1}", *cells)
                results.append(known[cells])
            number += 1
    except csv.Error as error:
        raise InputError(f"row {number + 1}: {error}; is a quote out of place?") from None
    return results, skipped


def _find_header(lines: Iterator[str]) -> tuple[str, int, list[int]]:
    """The delimiter, the header's row, and the columns of the players and the result."""
    for number, line in enumerate(islice(lines, _MOST_TITLE_ROWS), 1):
        for delimiter in _DELIMITERS:
            row = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            if columns := _columns(row):
                return delimiter, number, columns
    raise InputError(
        "found neither match records (JSON Lines) nor a table with the columns "
        "player1, player2 and result (or White, Black and Result)"
    )


def _columns(row: Sequence[str]) -> list[int] | None:
    """Where the three headings stand, if this row is a header."""
    headings = [re.sub(r"[\W_]", "", cell.casefold()) for cell in row]
    found = [[headings.index(name) for name in names if name in headings] for names in _HEADINGS]
    if not all(found):
        return None
    columns = [places[0] for places in found]
    for column in columns:
        if headings.count(headings[column]) > 1:
            raise InputError(f"two columns are headed {row[column]!r}; rename one")
    return columns


def _no_game(first: str, second: str, cell: str) -> Skipped | None:
    """What this row is, if it is not a finished game between two known players."""
    names = first.strip(), second.strip()
    if any(map(_BYE.fullmatch, names)) or _BYE.fullmatch(cell.strip(" -")):
        return "bye", "byes"
    if any(map(_UNKNOWN.fullmatch, names)):
        return "game with an unknown player (?)", "games with an unknown player (?)"
    if _tidy(cell) == _UNFINISHED:
        return "unfinished game (*)", "unfinished games (*)"
    return None


def _result(row: str, first: str, second: str, cell: str) -> Result:
    bots = tuple(unicodedata.normalize("NFC", name.strip()) for name in (first, second))
    if max(map(len, (*bots, cell))) > LONGEST_LABEL:
        raise InputError(f"{row}: a cell is longer than the limit of {LONGEST_LABEL} characters")
    if not all(bots):
        raise InputError(f"{row}: a player's name is missing from {[first, second, cell]}")
    if bots[0] == bots[1]:
        raise InputError(f"{row}: {bots[0]!r} is both players, and can't be rated against itself")
    ranks = _RANKS.get(_tidy(cell))
    if ranks is None:
        raise InputError(f"{row}: {_fault(cell.strip())}")
    return Result(GAME, bots, ranks, (False, False))


def _tidy(cell: str) -> str:
    return _PADDING.sub("", _DASHES.sub("-", cell)).replace(",", ".").casefold()


def _fault(cell: str) -> str:
    wanted = "write 1-0, 0-1, 1/2-1/2, or * for an unfinished game"
    if not cell:
        return f"the result is missing; {wanted}"
    if _DATE.fullmatch(cell):
        return (
            f"the result {cell!r} looks like a date or a time: a spreadsheet has probably "
            "converted it. Format the column as text, and enter or import the results again"
        )
    return f"{cell!r} is not a result; {wanted}"
