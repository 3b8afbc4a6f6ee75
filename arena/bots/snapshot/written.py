"""Puts the files that a bot writes in its copy where it meant to write them."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from arena.bots.snapshot.mirror import Mirror, stamp
from arena.bots.source.generated import PYTHON_CACHE
from arena.model.files import whole

# Dates advance in ticks, so a second write within one tick leaves the date as it was.
_TICK = 20_000_000


class WrittenFiles:
    """If anybody else has changed a file meanwhile, it stays, and the bot's goes beside it."""

    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror
        self._began = mirror.root.stat().st_ctime_ns
        # No version covers a name that ends in a tilde.
        self._beside = f".from-the-bot-{secrets.token_hex(2)}~"
        self._dates = {real: mirror.place(real).stat().st_mtime_ns for real in mirror.originals}
        self._stamps = dict(mirror.originals)
        self._made: set[Path] = set()

    def bring_home(self) -> Iterator[Path]:
        """Yields the real path of each that is new or changed since the last call."""
        settled, dates = time.time_ns() - _TICK, dict(self._files())
        for real in (real for real, date in dates.items() if date != self._dates.get(real)):
            with suppress(OSError):  # It is tried again the next time.
                self._put(real)
                self._dates[real] = dates[real] if dates[real] < settled else -1
            yield real
        for real in self._made - dates.keys():  # such as a draft that the bot has since renamed
            self._made.remove(real)
            with suppress(OSError):
                if not self._was_edited(real):
                    real.unlink()

    def _put(self, real: Path) -> None:
        copy, is_new = Path(f"{self._mirror.root}{real}"), not os.path.lexists(real)
        is_free = is_new or not self._was_edited(real)
        place = real if is_free else real.with_name(real.name + self._beside)
        with copy.open("rb") as source, whole(place, durable=False) as file:
            os.fchmod(file.fileno(), copy.stat().st_mode & 0o777)
            shutil.copyfileobj(source, file)
        self._stamps[place] = stamp(place)
        if is_new:
            self._made.add(real)

    def _was_edited(self, real: Path) -> bool:
        if real in self._stamps:
            return stamp(real) != self._stamps[real]
        return real.lstat().st_ctime_ns >= self._began

    def _files(self) -> Iterator[tuple[Path, int]]:
        """The real path of each file in the copy, and the copy's date."""
        waiting = [root := str(self._mirror.root)]
        while waiting:
            for entry in _entries(waiting.pop()):
                if entry.is_dir(follow_symlinks=False) and entry.name != PYTHON_CACHE:
                    waiting.append(entry.path)
                elif entry.is_file(follow_symlinks=False):
                    with suppress(FileNotFoundError):  # The bot may be running.
                        yield Path(entry.path.removeprefix(root)), entry.stat().st_mtime_ns


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []
