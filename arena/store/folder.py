"""The results folder around the database: its lock, and moving an old tournament aside."""

import fcntl
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.model.errors import InputError
from arena.store.schema import DATABASE

LEADERBOARD = "leaderboard.csv"
LOGS = "logs"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Be the folder's only writer. The system frees the lock however the process ends."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / "arena.lock").open("a")
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"{folder} can't hold the results: it is not a folder") from None
    except PermissionError:
        raise InputError(f"{folder} can't hold the results: you may not write there") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                f"another `arena run` is working on {folder}; wait for it to end, or stop it"
            ) from None
        yield


def move_aside(folder: Path) -> Path | None:
    """Move the tournament in `folder`, if there is one, to a folder inside it, and return that."""
    if not (folder / DATABASE).exists():
        return None
    candidates = (folder / f"previous-{number}" for number in itertools.count(1))
    aside = next(candidate for candidate in candidates if not candidate.exists())
    aside.mkdir()
    # After a crash, the write-ahead log holds matches that the database doesn't have yet.
    for name in (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", LEADERBOARD, LOGS):
        if (folder / name).exists():
            (folder / name).rename(aside / name)
    return aside
