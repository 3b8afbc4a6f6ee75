"""The roster: a table of public names, and of the ids by which hand-ins are known."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from arena.config.names import name_fault, name_key
from arena.model.decoding import text_file
from arena.model.errors import InputError

MOST_MB = 4
_MOST_TITLE_ROWS = 100
_MOST_WORDS_IN_ID = 12
_WORD = re.compile(r"[^\W_]+")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
# Spreadsheets add thousands separators and decimals to a column of numbers.
_FORMATTED = re.compile(r"(\d{1,3}(?:([,.' ])\d{3})(?:\2\d{3})*|\d+)(?:[.,]00?)?")

Words = tuple[str, ...]


class Roster:
    """A name may have several ids, as a team does."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.ids: list[str] = []
        self._owners: dict[Words, str] = {}
        self._spellings: dict[str, str] = {}

    def add(self, name: str, id: str) -> None:
        if fault := name_fault(name):
            raise InputError(fault)
        if _ROUNDED.fullmatch(id):
            raise InputError(f"a spreadsheet has rounded the id {id}; format that column as text")
        number = _FORMATTED.fullmatch(id)
        spellings = {words_of(id), words_of(re.sub(r"\D", "", number[1]) if number else id)}
        if not 0 < len(words_of(id)) <= _MOST_WORDS_IN_ID:
            raise InputError(f"{name} needs an id of 1 to {_MOST_WORDS_IN_ID} words")
        if name_key(name) not in self._spellings:
            self.names.append(name)
        if (other := self._spellings.setdefault(name_key(name), name)) != name:
            raise InputError(f"the names {other!r} and {name!r} are too alike; change one")
        for words in spellings:
            if (owner := self._owners.setdefault(words, name)) != name:
                raise InputError(f"{owner} and {name} have the same id, {id}")
            self.ids.append(" ".join(words))

    def owners(self, file: str) -> list[str]:
        """Whose ids are whole words of `file`. `ann-marie` is not also `ann`, if both are ids."""
        words = words_of(file)
        spans = list(_spans(words, self._owners))
        inner = {(a, b) for a, b in spans for c, d in spans if c <= a and b <= d and b - a < d - c}
        return sorted({self._owners[words[a:b]] for a, b in spans if (a, b) not in inner})


def words_of(text: str) -> Words:
    """Without case, or the leading zeros that spreadsheets drop."""
    words = _WORD.findall(name_key(text))
    return tuple(word.lstrip("0") or "0" if word.isdigit() else word for word in words)


def without_ids(text: str, ids: Iterable[str]) -> str:
    """`text` with `[id]` in place of each of `Roster.ids`."""
    text = unicodedata.normalize("NFKC", text)
    found = list(_WORD.finditer(text))
    words = tuple("".join(words_of(word[0])) for word in found)
    spans = _spans(words, {tuple(id.split()) for id in ids})
    for index in sorted({index for a, b in spans for index in range(a, b)}, reverse=True):
        text = f"{text[: found[index].start()]}[id]{text[found[index].end() :]}"
    return text


def _spans(words: Words, ids: set[Words] | dict[Words, str]) -> Iterator[tuple[int, int]]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + _MOST_WORDS_IN_ID, len(words)) + 1):
            if words[start:end] in ids:
                yield start, end


def read_roster(path: Path) -> Roster:
    """Raises `InputError`, naming the file, the row and the cause."""
    with text_file(path, MOST_MB) as lines:
        return _parsed(lines)


def _parsed(lines: list[str]) -> Roster:
    skipped, delimiter, columns = _header(lines)
    # Strict, or a quote that is never closed would swallow the rows below it.
    rows = csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True, strict=True)
    roster = Roster()
    try:
        for row in rows:
            name, id = (_tidy(row[column]) if column < len(row) else "" for column in columns)
            if (name or id) and (name.casefold(), id.casefold()) != ("name", "id"):
                # An apostrophe or ="..." is how people make a spreadsheet keep a number as text.
                roster.add(name, id.lstrip("='").strip('"'))
    except (csv.Error, InputError) as error:
        raise InputError(f"line {skipped + rows.line_num}: {error}") from None
    if not roster.names:
        raise InputError("lists nobody")
    return roster


def _header(lines: list[str]) -> tuple[int, str, tuple[int, int]]:
    """The header's line number, the delimiter, and the columns of the name and the id."""
    for number, line in enumerate(islice(lines, _MOST_TITLE_ROWS), 1):
        for delimiter in ",;\t|":
            row = csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True)
            cells = [_tidy(cell).casefold() for cell in next(row, [])]
            if "name" in cells and "id" in cells:
                if cells.count("name") + cells.count("id") > 2:
                    raise InputError(f"line {number}: two columns have the same heading")
                return number, delimiter, (cells.index("name"), cells.index("id"))
    raise InputError("has no header row with the columns name and id")


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.replace("\u200b", "").split()))
