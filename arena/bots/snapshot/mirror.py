"""A temporary tree with the same paths as the real one: copies of some files, links to the rest.

So a bot finds all that it would find at home, even by way of `..`, and yet a script in a huge
folder costs only its own files.
"""

import os
import shutil
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from arena.bots.source.generated import PYTHON_CACHE

_MOST_LINKS_AT_HOME, _MOST_LINKS_ELSEWHERE = 50_000, 500


class Mirror:
    def __init__(self, root: Path) -> None:
        self.root = root
        root.mkdir()
        self.dates: dict[Path, int] = {}
        """By real path, when each copy was last changed."""
        self._folders: set[Path] = set()

    def place(self, path: Path) -> Path:
        return self.root / path.resolve().relative_to("/")

    def has(self, path: Path) -> bool:
        return path.resolve() in self.dates

    def copy(self, file: Path) -> Path:
        """The copy of `file`, which is taken the first time."""
        real, place = file.resolve(), self.place(file)
        if real not in self.dates:
            self.add_folders([file.parent, real.parent])
            shutil.copy2(real, place)
            self.dates[real] = place.stat().st_mtime_ns
        return place

    def add_folders(self, folders: Iterable[Path]) -> None:
        for folder in {folder.resolve() for folder in folders} - self._folders:
            self.place(folder).mkdir(parents=True, exist_ok=True)
            self._folders.update((folder, *folder.parents))

    def link_the_rest(self, home: Path) -> None:
        here = {str(path) for path in (*self._folders, *self.dates)}
        for folder in filter(lambda folder: os.access(folder, os.R_OK), self._folders):
            most = _MOST_LINKS_AT_HOME if folder.is_relative_to(home) else _MOST_LINKS_ELSEWHERE
            with os.scandir(folder) as entries:
                for entry in islice(entries, most):
                    # Python would trust a cached module whose source changed within one second.
                    if entry.path not in here and entry.name != PYTHON_CACHE:
                        real = os.path.realpath(entry) if entry.is_symlink() else entry.path
                        target = f"{self.root}{real}" if real in here else real
                        os.symlink(target, f"{self.root}{entry.path}")

    def written(self) -> Iterator[tuple[Path, Path]]:
        """Each file that has been made or changed here since the last call, with its real path."""
        waiting = [str(self.root)]
        while waiting:
            for entry in list(os.scandir(waiting.pop())):
                if entry.is_dir(follow_symlinks=False) and entry.name != PYTHON_CACHE:
                    waiting.append(entry.path)
                elif entry.is_file(follow_symlinks=False):
                    real = Path(entry.path.removeprefix(str(self.root)))
                    if self.dates.get(real) != (date := entry.stat().st_mtime_ns):
                        self.dates[real] = date
                        yield Path(entry.path), real
