"""A copy of a results folder that is whole, even if a run is writing to it."""

import os
import shutil
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from arena.model.errors import InputError
from arena.model.temporary import TemporaryFolder
from arena.results.store.audience import ORGANISER
from arena.results.store.folder import LIVE, LOCK, being_copied
from arena.results.store.reader import Store
from arena.results.store.schema import DATABASE

_NOT_COPIED = (f"{DATABASE}*", LOCK, LIVE, "builds", "previous-*", ".*")


def back_up(folder: Path, out: Path) -> int:
    """`out` appears complete or not at all. Returns how many matches it holds."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} is in the way; back up to a new or empty folder")
    if out.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{out} is inside {folder}; put the backup outside that folder")
    with Store.open(folder, ORGANISER) as store, being_copied(folder):
        out = out.resolve()
        out.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryFolder(out.parent) as beside:
            draft = Path(beside, "draft")
            draft.mkdir(mode=folder.stat().st_mode & 0o777 | 0o700)
            # The database first, so that every file that it names is there to be copied.
            store.back_up(draft / DATABASE)
            for path in folder.iterdir():
                if not any(fnmatch(path.name, pattern) for pattern in _NOT_COPIED):
                    _copy(path, draft / path.name)
            with Store.open(draft, ORGANISER) as copy:
                matches = copy.total()
            os.replace(draft, out)
    return matches


def _copy(path: Path, to: Path) -> None:
    with suppress(FileNotFoundError):  # a run replaces and removes files as it goes
        if path.is_dir() and not path.is_symlink():
            to.mkdir(mode=path.stat().st_mode & 0o777 | 0o700, exist_ok=True)
            for child in path.iterdir():
                _copy(child, to / child.name)
        elif path.is_file():
            shutil.copy2(path, to, follow_symlinks=False)
