"""The results folder around the database: its lock, and moving an old tournament aside."""

import fcntl
import itertools
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from arena.model.errors import InputError
from arena.results.store.schema import DATABASE

LEADERBOARD = "leaderboard.csv"
LOGS = "logs"
ENTRANTS = "entrants"
LIVE = "live.json"
LOCK = "arena.lock"


@contextmanager
def locked(folder: Path, command: str = "run") -> Iterator[None]:
    """Be the only run in the folder. The system frees the lock however the process ends."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / LOCK).open("a")
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"{folder} can't hold the results: it is not a folder") from None
    except PermissionError:
        raise InputError(f"{folder} can't hold the results: you may not write there") from None
    with lock:
        # `is_locked` takes the lock for an instant.
        for _ in range(25):
            if _try_lock(lock, fcntl.LOCK_EX):
                break
            time.sleep(0.02)
        else:
            raise InputError(
                f"another `arena {command}` is working on {folder}; wait for it to end, or stop it"
            )
        # A run that was killed leaves the file behind, and its matches would seem to be ours.
        (folder / LIVE).unlink(missing_ok=True)
        try:
            yield
        finally:
            (folder / LIVE).unlink(missing_ok=True)


def is_locked(folder: Path) -> bool:
    """Whether a run is working on the folder."""
    try:
        with (folder / LOCK).open() as lock:
            return not _try_lock(lock, fcntl.LOCK_SH)
    except OSError:
        return False


@contextmanager
def being_copied(folder: Path) -> Iterator[None]:
    """Asks a run to remove no file meanwhile that the database has only just stopped naming."""
    with _descriptor(folder) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_SH)
        yield


def is_being_copied(folder: Path) -> bool:
    with _descriptor(folder) as descriptor:
        return not _try_lock(descriptor, fcntl.LOCK_EX)


@contextmanager
def _descriptor(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _try_lock(file: IO[str] | int, kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def move_aside(folder: Path) -> Path | None:
    """Move the tournament in `folder`, if there is one, to a folder inside it, and return that."""
    if not (folder / DATABASE).exists():
        return None
    candidates = (folder / f"previous-{number}" for number in itertools.count(1))
    aside = next(candidate for candidate in candidates if not candidate.exists())
    aside.mkdir()
    # After a crash, the write-ahead log holds matches that the database doesn't have yet.
    for name in (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", LEADERBOARD, LOGS, ENTRANTS):
        if (folder / name).exists():
            (folder / name).rename(aside / name)
    return aside
