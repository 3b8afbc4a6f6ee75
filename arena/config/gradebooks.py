"""The tables that can be a roster: the arena's own, and the course sites' gradebooks."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from arena.config.names import name_key

Row = Mapping[str, str]
"""A line's cells, by their headings as `heading` spells them."""

_SAME_HEADING = {
    "lastname": "last name",
    "surname": "last name",
    "firstname": "first name",
    "email address": "email",
    "org defined id": "orgdefinedid",
}


class Gradebook(NamedTuple):
    site: str
    """Empty for a table that the teacher wrote, whose names are meant for the public."""
    marks: tuple[str, ...]
    """The headings by which it is known."""
    ids: tuple[str, ...]
    """The columns that tell people apart. The site imports grades by the first."""
    late: Callable[[Row], bool | None] = lambda row: None
    time: str = ""
    """The column that says when the hand-in came."""
    is_nobody: Callable[[Row], bool] = lambda row: False


def _canvas_filler(row: Row) -> bool:
    """Rows about the assignments stand under the header, and "Student View" has one at the end."""
    name = name_in(row).casefold()
    is_about_assignments = not row["id"] and name in ("", "points possible")
    return is_about_assignments or name in ("student, test", "test student")


def _moodle_late(row: Row) -> bool | None:
    status = row.get("status", "").casefold()
    if re.search(r"\blate\b", status):
        return True
    return False if status.startswith("submitted") else None


def _gradescope_late(row: Row) -> bool | None:
    lateness = row.get("lateness (h:m:s)")
    return bool(lateness.strip("0:")) if lateness else None


_CANVAS_IDS = ("id", "sis user id", "sis login id")
_MOODLE_IDS = ("id number", "username", "email")

GRADEBOOKS = (
    Gradebook("", ("name", "id"), ("id",)),
    Gradebook("Canvas", ("student", "id"), _CANVAS_IDS, is_nobody=_canvas_filler),
    Gradebook("Canvas", ("last name", "id", "section"), _CANVAS_IDS, is_nobody=_canvas_filler),
    Gradebook(
        "Moodle",  # the grading worksheet
        ("identifier", "grade"),
        ("identifier", *_MOODLE_IDS),
        late=_moodle_late,
        time="last modified (submission)",
    ),
    Gradebook("Moodle", ("identifier", "full name"), ("identifier", *_MOODLE_IDS)),
    Gradebook("Moodle", ("last name", "id number"), _MOODLE_IDS),
    Gradebook("Brightspace", ("orgdefinedid",), ("orgdefinedid", "username", "email")),
    Gradebook("Brightspace", ("username", "end-of-line indicator"), ("username", "email")),
    Gradebook("Blackboard", ("last name", "username"), ("username", "student id")),
    Gradebook("Gradescope", ("sid", "email"), ("sid", "email"), late=_gradescope_late),
    Gradebook("Moodle", ("last name", "email"), _MOODLE_IDS),
    Gradebook("", ("name",), ()),
)


def heading(cell: str) -> str:
    spelt = name_key(cell).replace("_", " ")
    return _SAME_HEADING.get(spelt, spelt)


def gradebook_with(headings: Collection[str]) -> Gradebook | None:
    return next((book for book in GRADEBOOKS if set(book.marks) <= set(headings)), None)


def name_in(row: Row) -> str:
    whole = next((row[key] for key in ("name", "student", "full name") if key in row), None)
    parts = f"{row.get('first name', '')} {row.get('last name', '')}".strip()
    return parts if whole is None else whole
