"""A full disk pauses a ladder's work, and loses none of it."""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import monotonic, sleep

from arena.model.errors import WorkError

NO_ROOM = "The ladder's disk is full."
RETRY_SECONDS = 3

_RESERVE = 32 * 2**20
"""Work pauses short of the end, so that no match is lost to it and entrants can still sign in."""
# SQLite and other processes give only words.
_SIGNS = (os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT), "disk is full", "disk I/O error")


def has_room(folder: Path) -> bool:
    """There, and where the bots' processes keep their temporary files."""
    disks = map(shutil.disk_usage, (str(folder), tempfile.gettempdir()))
    return all(disk.free >= min(_RESERVE, disk.total // 20) for disk in disks)


def require_room(folder: Path) -> None:
    if not has_room(folder):
        raise WorkError(f"{NO_ROOM} Try again when the organiser has made room.")


def tells_of_no_room(words: object) -> bool:
    return any(sign in str(words) for sign in _SIGNS)


def is_for_want_of_room(error: Exception, folder: Path) -> bool:
    return tells_of_no_room(error) or not has_room(folder)


def patiently(
    work: Callable[[], None],
    folder: Path,
    is_stopping: Callable[[], bool],
    on_pause: Callable[[bool], None] = lambda is_paused: None,
) -> None:
    """Do `work`. Whenever a full disk ends it, wait for room and begin it again."""
    while True:
        try:
            return work()
        except Exception as error:
            if not is_for_want_of_room(error, folder):
                raise
        on_pause(True)
        due = monotonic() + RETRY_SECONDS
        while monotonic() < due or not has_room(folder):
            if is_stopping():
                return None
            sleep(0.2)
        on_pause(False)
