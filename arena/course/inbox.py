"""The hand-ins: whose each one is. Nothing that one entrant puts there can stop the others."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from arena.bots.source.archives import is_archive_name, without_archive_suffix
from arena.bots.source.contents import NOT_A_BOT, may_be_a_bot
from arena.bots.source.generated import is_clutter
from arena.bots.source.layout import MANIFEST
from arena.config.names import name_fault, name_key
from arena.config.roster import Roster, without_ids, words_of
from arena.course.download import unpack_download
from arena.model.settings import Entrant, LeftOut
from arena.model.text import listed, printable

# Course sites and browsers number a file that is uploaded or saved again: bot-1.zip, bot (2).zip.
_COPY_NUMBER = re.compile(r"(?:-| ?\()(\d{1,2})\)?(?=(?:\.\w+){0,2}\Z)")
_SAME_TIME_SECONDS = 2
_SYSTEM_FILES = ("desktop.ini",)


@dataclass
class Inbox:
    uploads: dict[str, list[Path]] = field(default_factory=dict)
    """By entrant, in seeding order, each one's latest first."""
    left_out: list[LeftOut] = field(default_factory=list)


def read_inbox(path: Path, listed_bots: Iterable[Entrant], roster: Roster | None) -> Inbox:
    """`path` is a folder of hand-ins, or an archive of them."""
    folder, faults = (path, {}) if os.path.isdir(path) else unpack_download(path)
    found = (file.name for file in folder.iterdir() if _was_handed_in(file))
    files = sorted({*found, *faults}, key=_in_order)
    sorter = _Sorter(folder, faults, listed_bots, roster)
    for file in files:
        sorter.add(file)
    return sorter.finish()


def _was_handed_in(path: Path) -> bool:
    """Nobody handed in .DS_Store, .gitkeep or __MACOSX."""
    is_hidden_file = path.name.startswith(".") and not may_be_a_bot(path)
    return not (is_hidden_file or is_clutter(path.name) or path.name in _SYSTEM_FILES)


def _in_order(name: str) -> tuple[str, str]:
    return name_key(name), name


class _Sorter:
    """Gives each file to an entrant, or lists it as left out."""

    def __init__(
        self, folder: Path, faults: dict[str, str], bots: Iterable[Entrant], roster: Roster | None
    ) -> None:
        self._folder, self._faults, self._roster = folder, faults, roster
        self._taken = {name_key(bot.name): f"the bot {bot.name!r} in [[bots]]" for bot in bots}
        self._uploads: defaultdict[str, list[Path]] = defaultdict(list)
        self._left_out: list[LeftOut] = []
        self._heard_from: set[str] = set()
        self._nameless = 0

    def add(self, file: str) -> None:
        path = self._folder / file
        name = self._owner(file) if self._roster else _name_of(path)
        if name is None:
            return
        if file in self._faults:
            self._leave_out(name, file, "broken", self._faults[file])
        elif not may_be_a_bot(path):
            self._leave_out(name, file, "not a bot", NOT_A_BOT)
        elif self._gives_way(name, path):
            self._leave_out(name, file, "name", f"has no {MANIFEST}, and {name}.zip has its name")
        elif fault := name_fault(name):
            self._leave_out(name, file, "name", fault)
        elif owner := self._taken.get(name_key(name)):
            self._leave_out(name, file, "name", f"its name is taken by {owner}; rename one")
        else:
            self._uploads[name].append(path)
            if not self._roster:
                self._taken[name_key(name)] = f"{self._folder.name}/{file}"

    def finish(self) -> Inbox:
        inbox = Inbox(left_out=self._left_out)
        for name in sorted(self._uploads, key=_in_order) if self._roster else self._uploads:
            paths = sorted(self._uploads[name], key=_lateness, reverse=True)
            if len(paths) > 1 and _is_tie(*paths[:2]):
                files = listed([path.name for path in paths])
                cause = f"nothing says which of {len(paths)} hand-ins is the latest"
                self._leave_out(name, files, "ambiguous", cause, ": remove the others")
            else:
                inbox.uploads[name] = paths
        for name in self._roster.names if self._roster else ():
            if name not in self._heard_from:
                self._leave_out(name, "", "missing", "has handed in nothing")
        return inbox

    def _gives_way(self, name: str, path: Path) -> bool:
        """With no roster, a zip wins its name from a file or a bare folder, as if from a draft."""
        has_zip = not is_archive_name(path.name) and os.path.isfile(self._folder / f"{name}.zip")
        return not self._roster and has_zip and not os.path.lexists(path / MANIFEST)

    def _owner(self, file: str) -> str | None:
        assert self._roster
        owners = self._roster.owners(file)
        if len(owners) > 1:
            owners = self._roster.owners(_COPY_NUMBER.sub("", file)) or owners
        self._heard_from.update(owners)
        if len(owners) == 1:
            return owners[0]
        self._nameless += 1
        name = f"hand-in {self._nameless}"
        if owners:
            self._leave_out(name, file, "ambiguous", f"has the ids of {listed(owners)}")
        else:
            self._leave_out(name, file, "unmatched", "is not on the roster")
        return None

    def _leave_out(self, name: str, file: str, kind: str, cause: str, advice: str = "") -> None:
        cause, detail = printable(cause), printable(cause + advice)
        if self._roster and kind == "broken":
            cause = without_ids(cause, self._roster.ids)
        name, file = (printable(text).replace("\n", r"\n") for text in (name, file))
        self._left_out.append(LeftOut(name=name, kind=kind, cause=cause, file=file, detail=detail))


def _name_of(path: Path) -> str:
    name = path.name
    if not os.path.isdir(path):
        name = without_archive_suffix(name) if is_archive_name(name) else path.stem
    return unicodedata.normalize("NFC", name)


def _marks(path: Path) -> tuple[bool, int, list[int]]:
    """What a file's name says of when it came. The numbers are ids of uploads, or versions."""
    words = words_of(path.name)
    copy = _COPY_NUMBER.search(path.name)
    numbers = re.findall(r"[0-9]+", without_archive_suffix(path.name))
    return "late" in words, int(copy[1]) if copy else 0, list(map(int, numbers))


def _lateness(path: Path) -> tuple[object, ...]:
    return *_marks(path), _date(path)


def _is_tie(one: Path, other: Path) -> bool:
    return _marks(one) == _marks(other) and abs(_date(one) - _date(other)) <= _SAME_TIME_SECONDS


def _date(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
