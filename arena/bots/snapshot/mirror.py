"""A temporary tree with the same paths as the real one: copies of some files, links to the rest.

So a bot finds all that it would find at home, even by way of `..`, and yet a script in a huge
folder costs only its own files.
"""

import os
import shutil
import time
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from arena.bots.source.generated import PYTHON_CACHE

_MOST_LINKS_AT_HOME, _MOST_LINKS_ELSEWHERE = 50_000, 500


class Mirror:
    def __init__(self, root: Path) -> None:
        self.root = root
        root.mkdir()
        self.originals: dict[Path, tuple[int, int]] = {}
        """The `stamp` that each real file had when it was copied."""
        self._folders: set[Path] = set()

    def place(self, path: Path) -> Path:
        return self.root / path.resolve().relative_to("/")

    def has(self, path: Path) -> bool:
        return path.resolve() in self.originals

    def copy(self, file: Path) -> Path:
        """The copy of `file`, which is taken the first time."""
        real, place = file.resolve(), self.place(file)
        if real not in self.originals:
            self.add_folders([file.parent, real.parent])
            self.originals[real] = stamp(real)
            shutil.copy2(real, place)
            # A cleaner of temporary files goes by the date of the last use.
            os.utime(place, ns=(time.time_ns(), place.stat().st_mtime_ns))
        return place

    def add_folders(self, folders: Iterable[Path]) -> None:
        for folder in {folder.resolve() for folder in folders} - self._folders:
            self.place(folder).mkdir(parents=True, exist_ok=True)
            self._folders.update((folder, *folder.parents))

    def link_the_rest(self, home: Path) -> None:
        here = {str(path) for path in (*self._folders, *self.originals)}
        for folder in filter(lambda folder: os.access(folder, os.R_OK), self._folders):
            most = _MOST_LINKS_AT_HOME if folder.is_relative_to(home) else _MOST_LINKS_ELSEWHERE
            with os.scandir(folder) as entries:
                for entry in islice(entries, most):
                    # Python would trust a cached module whose source changed within one second.
                    if entry.path not in here and entry.name != PYTHON_CACHE:
                        real = os.path.realpath(entry) if entry.is_symlink() else entry.path
                        target = f"{self.root}{real}" if real in here else real
                        os.symlink(target, f"{self.root}{entry.path}")


def stamp(file: Path) -> tuple[int, int]:
    """It changes whenever the file does."""
    status = file.lstat()
    return status.st_ctime_ns, status.st_size
