"""The roster: who is in a course, by name and by the ids that hand-ins carry."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from arena.config.gradebooks import Gradebook, Row, gradebook_with, heading, name_in
from arena.config.names import name_fault, name_key
from arena.model.decoding import text_file
from arena.model.errors import InputError

MOST_MB = 16
MOST_PEOPLE = 5000
MOST_WORDS_IN_ID = 12
_MOST_TITLE_ROWS = 100
_WORD = re.compile(r"[^\W_]+")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
# Spreadsheets add thousands separators and decimals to a column of numbers.
_FORMATTED = re.compile(r"(\d{1,3}(?:([,.' ])\d{3})(?:\2\d{3})*|\d+)(?:[.,]00?)?")
_MOODLE_IDENTIFIER = re.compile(r"\D+ (\d+)")

Words = tuple[str, ...]


class Person(NamedTuple):
    name: str
    id: str = ""
    """As the roster has it, for the grades to repeat."""
    team: str = ""
    ids: tuple[Words, ...] = ()
    """Every id of theirs, as it is looked for. The first is `id`."""
    late: bool | None = None
    time: str = ""
    """When they handed in, as the gradebook spells it."""
    line: int = 0
    """Their place on the roster."""


class Roster(NamedTuple):
    people: list[Person]
    site: str = ""
    """The course site that wrote it, if one did."""

    @property
    def names(self) -> list[str]:
        """The entrants: a team is one. They are public, so a site's names will not do."""
        if self.site and not all(person.team for person in self.people):
            raise InputError(
                f"the roster is a gradebook of {self.site}, whose names are not for the public; "
                "add a column `team` with each person's public name"
            )
        return list(dict.fromkeys(person.team or person.name for person in self.people))


def words_of(text: str) -> Words:
    """Without case, or the leading zeros that spreadsheets drop."""
    words = _WORD.findall(name_key(text))
    return tuple(word.lstrip("0") or "0" if word.isdigit() else word for word in words)


def read_roster(path: Path) -> Roster:
    """Raises `InputError`, naming the file, the line and the cause."""
    with text_file(path, MOST_MB) as lines:
        skipped, delimiter, headings, book = _header(lines)
        # Strict, or a quote that is never closed would swallow the rows below it.
        rows = csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            people = list(_distinct(_people(rows, headings, book), book))
        except (csv.Error, InputError) as error:
            raise InputError(f"line {skipped + rows.line_num}: {error}") from None
        if not people:
            raise InputError("lists nobody")
    return Roster(people, book.site)


def _header(lines: list[str]) -> tuple[int, str, list[str], Gradebook]:
    """The header's line number, the delimiter, the headings, and what they show it to be."""
    found = []
    for number, line in enumerate(islice(lines, _MOST_TITLE_ROWS), 1):
        for delimiter in ",;\t|":
            row = csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True)
            headings = [heading(_tidy(cell)) for cell in next(row, [])]
            if book := gradebook_with(headings):
                found.append((number, delimiter, headings, book))
    if not found:
        raise InputError(
            "has no header row with the columns name and id; add one, or export the gradebook "
            "in English from Canvas, Moodle, Blackboard, Brightspace or Gradescope"
        )
    # A title above the header may have the word `name` too.
    number, delimiter, headings, book = min(found, key=lambda header: not header[3].ids)
    if any(headings.count(key) > 1 for key in (*book.marks, *book.ids, "team")):
        raise InputError(f"line {number}: two columns have the same heading")
    return number, delimiter, headings, book


def _people(rows: Iterator[list[str]], headings: list[str], book: Gradebook) -> Iterator[Person]:
    for cells in rows:
        row = dict.fromkeys(headings, "") | dict(zip(headings, map(_tidy, cells), strict=False))
        is_blank = not (name_in(row) or any(map(row.get, book.ids)))
        is_header = all(heading(row[key]) == key for key in book.marks)
        if not (is_blank or is_header or book.is_nobody(row)):
            yield _person(row, book)


def _person(row: Row, book: Gradebook) -> Person:
    # An apostrophe or ="..." is how people make a spreadsheet keep a number as text.
    cells = {key: row.get(key, "").lstrip("='").strip('"') for key in book.ids}
    ids = {key: id for key, id in cells.items() if id.strip("#")}
    name, id = name_in(row), next(iter(ids.values()), "")
    name, team = name or (id if book.site else ""), row.get("team", "")
    if fault := name_fault(name) or (team and name_fault(team)):
        raise InputError(fault)
    if _ROUNDED.fullmatch(id):
        raise InputError(f"a spreadsheet has rounded the id {id}; format that column as text")
    if book.ids and not (0 < len(words_of(id)) <= MOST_WORDS_IN_ID and not name_fault(id)):
        raise InputError(f"{name} needs an id of 1 to {MOST_WORDS_IN_ID} words")
    spellings = (words for key, id in ids.items() for words in _spellings(key, id) if words)
    ids_in_words = tuple(dict.fromkeys(spellings))
    return Person(name, id, team, ids_in_words, book.late(row), row.get(book.time or "\n", ""))


def _spellings(column: str, id: str) -> Iterator[Words]:
    number = (_MOODLE_IDENTIFIER if column == "identifier" else _FORMATTED).fullmatch(id)
    if number:
        yield words_of(re.sub(r"\D", "", number[1]))
    yield words_of(id)


def _distinct(people: Iterator[Person], book: Gradebook) -> Iterator[Person]:
    """A line that is repeated counts once."""
    by_id: dict[object, Person] = {}
    by_name: dict[str, Person] = {}
    for person in people:
        first = by_id.setdefault(person.ids[0] if person.ids else person.name, person)
        if first is not person:
            if (first.name, first.team) == (person.name, person.team):
                continue
            if first.name == person.name:
                raise InputError(f"{person.name} is in two teams")
            raise InputError(f"{first.name} and {person.name} have the same id, {person.id}")
        if len(by_id) > MOST_PEOPLE:
            raise InputError(f"lists more than the limit of {MOST_PEOPLE:,} people")
        # A site's names are never entrants' names, so two of them may be alike.
        if person.team or not book.site:
            _refuse_namesake(
                person, by_name.setdefault(name_key(person.team or person.name), person)
            )
        yield person._replace(line=len(by_id))


def _refuse_namesake(person: Person, first: Person) -> None:
    name, other = person.team or person.name, first.team or first.name
    if name != other:
        raise InputError(f"the names {other!r} and {name!r} are too alike; change one")
    if first is not person and not (first.team and person.team):
        raise InputError(
            f"{name} has two ids, {first.id} and {person.id}. If they are two people, add "
            "something to one name, such as an initial. If they are a team, add a column team"
        )


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.replace("\u200b", "").split()))
