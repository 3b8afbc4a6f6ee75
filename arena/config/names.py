"""Entrants' names: which are allowed, and when two are too alike."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from arena.model.errors import InputError
from arena.model.settings import Entrant
from arena.model.text import printable

LONGEST_NAME = 100


class Entry(NamedTuple):
    """An entrant as the organiser listed it."""

    entrant: Entrant
    named: bool
    """False if its name is only a default, which may be changed to make it distinct."""
    where: str
    """The flag, or the file and key, for errors."""


def name_key(name: str) -> str:
    """Equal for names that a reader, or a file system that ignores case, would confuse."""
    return unicodedata.normalize("NFKC", name).casefold().strip()


def name_fault(name: str) -> str | None:
    """Why `name` can't be an entrant's; None if it can."""
    if not name.strip():
        return "the name is empty"
    if len(name) > LONGEST_NAME:
        return f"the name is longer than {LONGEST_NAME} characters"
    if printable(name) != name or "\n" in name or "\t" in name:
        return f"the name {name!r} holds a control character or is not UTF-8"
    return None


def with_distinct_names(entries: Sequence[Entry]) -> list[Entrant]:
    """Refuses bad or clashing names that were given, and numbers default ones that repeat."""
    taken: dict[str, str] = {}
    for entrant, named, where in entries:
        if fault := name_fault(entrant.name):
            raise InputError(f"{where}: {fault}")
        if named:
            _refuse_clash(entrant.name, taken, where)
            taken[name_key(entrant.name)] = entrant.name

    entrants = []
    for entrant, named, _ in entries:
        name = entrant.name if named else _unused(entrant.name, taken)
        taken[name_key(name)] = name
        entrants.append(replace(entrant, name=name))
    return entrants


def _refuse_clash(name: str, taken: dict[str, str], where: str) -> None:
    other = taken.get(name_key(name))
    if other == name:
        raise InputError(f"{where}: two bots are named {name!r}")
    if other is not None:
        raise InputError(
            f"{where}: the names {other!r} and {name!r} differ only in case or in how they are "
            "typed; rename one"
        )


def _unused(name: str, taken: dict[str, str]) -> str:
    if name_key(name) not in taken:
        return name
    numbered = (f"{name}-{number}" for number in count(2))
    return next(other for other in numbered if name_key(other) not in taken)
