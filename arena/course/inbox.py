"""The hand-ins, sorted by author. Nothing that one entrant puts there can stop the others."""

import os
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from arena.bots.errors import MACHINE_ERRNOS, BotFault
from arena.bots.source.contents import may_be_a_bot
from arena.bots.source.generated import is_clutter
from arena.bots.source.layout import MANIFEST, not_a_bot
from arena.config.names import name_key
from arena.config.roster import Person, Roster, words_of
from arena.course.attempts import Attempt, Sender, parsed_time, stem_of, time_in
from arena.course.authors import Author, Register
from arena.course.download import lasting_folder, unpack_download
from arena.course.sites import site_attempts
from arena.model.text import printable

MOST_FILES = 20_000
_SYSTEM_FILES = ("desktop.ini",)
_REPORTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".ppt", ".pptx")
_PROSE = (*_REPORTS, ".txt", ".md", ".tex", ".html", ".png", ".jpg", ".jpeg")


@dataclass
class Inbox:
    name: str = ""
    authors: list[Author] = field(default_factory=list)
    unsettled: list[tuple[Attempt, list[Author]]] = field(default_factory=list)
    """Attempts that are nobody's, or that may be any of several authors'."""


def attempts_in(path: Path, register: Register | None = None) -> list[Attempt]:
    """`path` is a folder of hand-ins, or an archive of them."""
    folder, faults = (path, {}) if os.path.isdir(path) else unpack_download(path)
    found = (file.name for file in folder.iterdir() if _was_handed_in(file))
    names = sorted({*found, *faults}, key=lambda name: (name_key(name), name))
    if len(names) > MOST_FILES:
        raise BotFault(f"holds more than the limit of {MOST_FILES:,} files and folders at its top")
    files = {name: folder / name for name in names}
    # Beside a roster that the teacher wrote, two numbers in a name need not be Canvas's.
    attempts = list(
        site_attempts(files, register.is_id if register and not register.site else bool)
    )
    for name, file in files.items():
        time = time_in(register.without_ids_like_dates(name) if register else name)
        attempts.append(Attempt({name: file}, time=time))
    scratch = lasting_folder() if any(len(one.files) > 1 for one in attempts) else folder
    for number, attempt in enumerate(attempts):
        _gather(attempt, faults, scratch / str(number))
    return attempts


def read_inbox(path: Path, roster: Roster | None) -> Inbox:
    register = Register(roster or Roster([]))
    attempts, inbox = (
        attempts_in(path, register if roster else None),
        Inbox(path.name, register.authors),
    )
    if not roster:
        inbox.authors = list(_authors_by_files(attempts, inbox))
        return inbox
    for attempt in attempts:
        owners, people = register.owners(attempt)
        if len(owners) != 1:
            inbox.unsettled.append((attempt, owners))
            continue
        owners[0].attempts.append(attempt)
        if not attempt.site:
            attempt.senders = [Sender([person.id]) for person in people]
        elif attempt.site == roster.site and people and attempt.late is None:
            attempt.late, attempt.time = people[0].late, attempt.time or parsed_time(people[0].time)
    return inbox


def is_prose(attempt: Attempt) -> bool:
    """Whether it is only a report, which is no version of a bot."""
    with suppress(OSError):
        paths = attempt.source.iterdir() if os.path.isdir(attempt.source) else [attempt.source]
        names = [path.name.lower() for path in paths if _was_handed_in(path)]
        return bool(names) and all(n.endswith(_PROSE) and MANIFEST not in n for n in names)
    return False


def _was_handed_in(path: Path) -> bool:
    """Nobody handed in .DS_Store, .gitkeep or __MACOSX."""
    is_hidden_file = path.name.startswith(".") and not may_be_a_bot(path)
    return not (is_hidden_file or is_clutter(path.name) or path.name in _SYSTEM_FILES)


def _gather(attempt: Attempt, faults: dict[str, str], folder: Path) -> None:
    """Gives the attempt its one source: several files are copied to `folder`, as first named."""
    bots = {n: path for n, path in attempt.files.items() if not n.lower().endswith(_REPORTS)}
    attempt.files = files = bots or attempt.files
    attempt.source = next(iter(files.values()))
    if damaged := [faults[path.name] for path in files.values() if path.name in faults]:
        attempt.fault = "broken", damaged[0]
    elif len(files) > 1:
        attempt.source = folder
        try:
            folder.mkdir()
            for name, path in files.items():
                shutil.copy(path, folder / name, follow_symlinks=False)
        except OSError as error:
            if error.errno in MACHINE_ERRNOS:
                raise
            attempt.fault = "broken", printable(f"can't be read: {error.strerror or error}")
    elif not may_be_a_bot(attempt.source):
        attempt.fault = "not a bot", not_a_bot([attempt.source.name])


def _authors_by_files(attempts: list[Attempt], inbox: Inbox) -> Iterator[Author]:
    """With no roster, a site says who is who, and any other file is named after its author."""
    known: dict[object, Author] = {}
    for attempt in attempts:
        if not attempt.site:
            name = unicodedata.normalize("NFC", stem_of(attempt.source))
            yield Author([Person(name)], name, [attempt])
        elif len(attempt.senders) > 1:
            inbox.unsettled.append((attempt, []))
        else:
            ids, name = attempt.senders[0].ids, attempt.senders[0].name
            id = next(iter(ids), "")
            if (key := (attempt.site, id or name)) not in known:
                known[key] = Author([Person(name or id, id, ids=tuple(map(words_of, ids)))])
                yield known[key]
            known[key].attempts.append(attempt)
