"""Unpacks the one archive in which a course site gives out all the hand-ins."""

import atexit
import os
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from arena.bots.errors import MACHINE_ERRNOS, BotFault
from arena.bots.source.archives import archive_entries
from arena.bots.source.entries import Entry, write_folder
from arena.bots.source.layout import MANIFEST
from arena.course.sites import is_named_by_a_site
from arena.model.temporary import TemporaryFolder

_SIZE_LIMIT_TIMES = 16


def lasting_folder() -> Path:
    """It lasts as long as this process, since a cluster may ask for a bot's files at any time."""
    temporary = TemporaryFolder()
    atexit.register(temporary.cleanup)
    return Path(temporary.name)


def unpack_download(archive: Path) -> tuple[Path, dict[str, str]]:
    """A temporary folder of the hand-ins, and by name why any could not be put there."""
    folder = lasting_folder() / archive.name
    refused: dict[str, BotFault] = {}
    with ExitStack() as opened:
        entries = archive_entries(archive, opened, _SIZE_LIMIT_TIMES, refused.__setitem__)
        folder.mkdir()
        hand_ins = _by_first_name(entries)
        wrapper = _wrapper(hand_ins)
        if wrapper:
            hand_ins = _by_first_name(_below(wrapper, entries))
        faults = {_owner(name, wrapper): fault.cause for name, fault in refused.items()}
        for name, own in hand_ins.items():
            try:
                if name not in faults:
                    _write(name, own, folder)
            except OSError as error:
                if error.errno in MACHINE_ERRNOS:
                    raise
                faults[name] = f"can't be unpacked: {error.strerror}"
            except BotFault as fault:
                faults[name] = fault.cause
    return folder, faults


def _by_first_name(entries: list[Entry]) -> dict[str, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.path.partition("/")[0]].append(entry)
    return groups


def _wrapper(hand_ins: dict[str, list[Entry]]) -> str:
    """The one folder around everything, as when an inbox is zipped; unless that is one bot."""
    if len(hand_ins) != 1:
        return ""
    ((name, entries),) = hand_ins.items()
    inside = _by_first_name(_below(name, entries))
    return (
        name if len(inside) > 1 and MANIFEST not in inside and not is_named_by_a_site(name) else ""
    )


def _below(folder: str, entries: list[Entry]) -> list[Entry]:
    inside = (entry for entry in entries if entry.path.startswith(f"{folder}/"))
    return [replace(entry, path=entry.path[len(folder) + 1 :]) for entry in inside]


def _owner(name: str, wrapper: str) -> str:
    parts = name.replace("\\", "/").removeprefix("./").removeprefix(f"{wrapper}/").split("/")
    return next((part for part in parts if part.strip(".")), name)


def _write(name: str, entries: list[Entry], folder: Path) -> None:
    """Each hand-in is written by itself, so that none can link to another."""
    if [entry.kind for entry in entries] == ["file"] and entries[0].path == name:
        with (folder / name).open("xb") as file:
            file.writelines(entries[0].chunks())
    elif any(entry.path == name and entry.kind != "folder" for entry in entries):
        raise BotFault("is a link, or is in the archive twice")
    else:
        write_folder(_below(name, entries), folder / name)
    date = min(max(0, *(entry.date for entry in entries)), 2**32)
    os.utime(folder / name, (date, date))
