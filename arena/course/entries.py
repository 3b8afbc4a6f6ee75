"""Turns the inbox's authors into entries: each with a public name, and its attempts in order."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from arena.bots.source.archives import is_archive_name
from arena.bots.source.layout import MANIFEST, not_a_bot
from arena.config.names import name_fault, name_key
from arena.config.roster import words_of
from arena.course.aliases import new_alias, person_key
from arena.course.attempts import Attempt, compared, latest_first, stem_of
from arena.course.authors import Author
from arena.course.inbox import Inbox, is_prose
from arena.course.tables import CourseTables, Student
from arena.model.settings import LeftOut
from arena.model.text import listed, printable
from arena.results.store import StoreWriter
from arena.results.store.schema import DATABASE

_SETTLE = "`arena accept` settles it"
_IN_A_GROUP = (
    "has no hand-in, but may be in a group. Canvas files a group's work under one member, "
    "so add a column team to the roster"
)


class Known(NamedTuple):
    """What a results folder has settled already."""

    names: Mapping[str, str] = {}
    """By `person_key`."""
    entrants: frozenset[str] = frozenset()
    accepted: Mapping[str, str] = {}
    was_erased: Callable[[str], bool] = lambda key: False


def known_in(folder: Path | None) -> Known:
    if folder is None or not (folder / DATABASE).is_file():
        return Known()
    with StoreWriter.rehearsal(folder, empty=False) as store:
        tables, entrants = CourseTables(store), frozenset(one.name for one in store.entrants())
        return Known(tables.names(), entrants, tables.accepted(), tables.was_erased())


@dataclass
class Entries:
    students: list[Student] = field(default_factory=list)
    uploads: dict[str, list[Attempt]] = field(default_factory=dict)
    """By entrant, in seeding order: the latest first, and then those to fall back on."""
    left_out: list[LeftOut] = field(default_factory=list)
    later: dict[str, list[str]] = field(default_factory=dict)
    """By entrant, what may be later than its latest bot, but can't play."""
    real_names: dict[str, str] = field(default_factory=dict)
    """By alias."""
    names: dict[str, str] = field(default_factory=dict)
    """To keep for the next run, by `person_key`."""

    def described(self, name: str) -> str:
        """For the organiser."""
        return f"{name} ({self.real_names[name]})" if name in self.real_names else name

    def leave_out(self, name: str, kind: str, cause: str, file: str = "", more: str = "") -> None:
        self.left_out.append(
            LeftOut(
                name=printable(name).replace("\n", r"\n"),
                person=self.real_names.get(name, ""),
                kind=kind,
                cause=printable(cause),
                file=file,
                detail=printable(cause + more),
            )
        )


def entries_of(inbox: Inbox, listed_bots: Iterable[str], known: Known) -> Entries:
    entries, taken = Entries(), {name_key(bot): f"the bot {bot!r}" for bot in listed_bots}
    authors = _named(inbox.authors, known, entries)
    doubts = defaultdict(list)
    for number, (attempt, owners) in enumerate(inbox.unsettled, 1):
        for owner in owners:
            doubts[owner].append((attempt, owners))
        if not (owners or is_prose(attempt)):
            _unmatched(attempt, f"hand-in {number}", entries)
    # Only a gradebook has the names that Canvas knows people by.
    has_groups = any(_stands_for_a_group(one) for one in authors if one.name in entries.real_names)
    absence = _IN_A_GROUP if has_groups else "has handed in nothing"
    for author in sorted(authors, key=_claim_to_its_name):
        name, file = author.name, "; ".join(attempt.label for attempt in author.attempts)
        if any(known.was_erased(person_key(p.name, p.id)) for p in author.people):
            continue  # A teammate of somebody who was erased. Their bot was that person's too.
        if not (fault := name_fault(name)) and (holder := taken.get(name_key(name))):
            fault = f"its name is taken by {holder}; rename one"
        if not fault:
            _sort(author, doubts[author], entries)
            if not (author.attempts or doubts[author]):
                entries.leave_out(name, "missing", absence)
            if name in entries.uploads:
                taken[name_key(name)] = f"{inbox.name}/{file}"
        elif not (author.attempts and all(map(is_prose, author.attempts))):
            entries.leave_out(name, *(_first_fault(author) or ("name", fault)), file)
    entries.uploads = dict(sorted(entries.uploads.items(), key=lambda one: name_key(one[0])))
    return entries


def _named(authors: list[Author], known: Known, entries: Entries) -> list[Author]:
    """Those who remain once the erased are passed over, each with its public name."""
    used = {*known.entrants, *known.names.values(), *(author.name for author in authors)}
    free = set(known.entrants) - {*known.names.values(), *(author.name for author in authors)}
    lines = []
    for author in authors:
        keys = {person: person_key(person.name, person.id) for person in author.people}
        first, key = author.people[0], keys[author.people[0]]
        if known.was_erased(key) and not first.team:
            continue
        if not author.name:
            author.name = next(_earlier_names(author, key, known, free), "") or new_alias(used)
            used.add(author.name)
            free.discard(author.name)
            entries.real_names[author.name] = first.name
        if not first.team and (first.id or author.name in entries.real_names):
            entries.names[key] = author.name
        for person in (person for person in author.people if not known.was_erased(keys[person])):
            lines.append((person.line, Student(person.name, person.id, person.team, author.name)))
    entries.students = list(dict.fromkeys(student for _, student in sorted(lines)))
    names = {student.entrant for student in entries.students}
    return [author for author in authors if author.name in names]


def _earlier_names(author: Author, key: str, known: Known, free: set[str]) -> Iterator[str]:
    """A folder that exists keeps its names, even those that it took from files."""
    if key in known.names:
        yield known.names[key]
    files = (stem_of(path) for attempt in author.attempts for path in attempt.files.values())
    yield from (name for name in (author.people[0].name, *files) if name in free)


def _stands_for_a_group(author: Author) -> bool:
    """Canvas gives a group's files one member's id, but the group's name in place of theirs."""
    person = author.people[0]
    filed = [attempt.senders[0].name for attempt in author.attempts if attempt.site == "Canvas"]
    return any(
        name and not any(word in name_key(name) for word in words_of(person.name)) for name in filed
    )


def _claim_to_its_name(author: Author) -> tuple[bool, bool, bool]:
    """With no roster, a folder with a bot.toml wins a name, and then an archive."""
    source = author.attempts[0].source if author.attempts else Path()
    is_bot = bool(author.attempts) and not (
        author.attempts[0].fault or is_prose(author.attempts[0])
    )
    return not is_bot, not os.path.lexists(source / MANIFEST), not is_archive_name(source.name)


def _first_fault(author: Author) -> tuple[str, str] | None:
    return next((attempt.fault for attempt in author.attempts if attempt.fault), None)


def _unmatched(attempt: Attempt, name: str, entries: Entries) -> None:
    cause = "is not on the roster"
    if len(attempt.senders) > 1:
        cause = "is a group's; list its people on a roster, with a column team"
    entries.leave_out(name, "unmatched", cause, attempt.label)


def _sort(author: Author, doubts: list[tuple[Attempt, list[Author]]], entries: Entries) -> None:
    name, bots = author.name, [one for one in author.attempts if not (one.fault or is_prose(one))]
    ordered = latest_first(bots)
    for attempt, owners in doubts:
        if not (ordered and (is_prose(attempt) or compared(ordered[0], attempt) > 0)):
            people = listed([f"{one.people[0].name} ({one.people[0].id})" for one in owners])
            more = f": {people}. A team needs a column team in the roster. Otherwise {_SETTLE}"
            cause = "a hand-in may be that of more than one entrant"
            entries.leave_out(name, "ambiguous", cause, attempt.label, more)
            entries.later.setdefault(name, []).append("a hand-in that may be another entrant's")
    if bots and not ordered:
        cause = f"nothing says which of {len(bots)} hand-ins is the latest"
        files = listed([attempt.label for attempt in bots])
        entries.leave_out(name, "ambiguous", cause, files, f": {_SETTLE}")
    elif ordered:
        entries.uploads[name] = ordered
    for attempt in (one for one in author.attempts if one not in bots):
        order = compared(attempt, ordered[0]) if ordered else 0
        if order > 0 or (order == 0 and not is_prose(attempt)):
            entries.later.setdefault(name, []).append(attempt.label)
        if not (bots and (order < 0 or is_prose(attempt))):
            entries.leave_out(name, *(attempt.fault or ("not a bot", not_a_bot([]))), attempt.label)
