"""What a bot does with files as it plays: what it reads joins its version, and what it writes
is its own."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from arena.bots.snapshot.data import DataFiles, fingerprint
from arena.bots.snapshot.mirror import Mirror
from arena.bots.snapshot.startup.sitecustomize import WRITE
from arena.bots.snapshot.written import WrittenFiles
from arena.bots.source import generated
from arena.model.errors import WorkError
from arena.model.text import printable

_REST_FOR_EACH_LOOK = 50


class Journal:
    def __init__(
        self,
        path: Path,
        bot: str,
        mirror: Mirror,
        data: DataFiles,
        source: set[str],
        is_folder: bool,
    ) -> None:
        self.path = path
        """Where `sitecustomize` lists the files that are opened."""
        path.touch()
        self._bot, self._mirror, self._data = bot, mirror, data
        self._source, self._is_folder = source, is_folder
        self._position = 0
        self._files, self._due = WrittenFiles(mirror), 0.0
        self._written: set[str] = set()
        # The files that it reads outside the copy: each one's hash, and its date when last hashed.
        self._exposed: dict[str, tuple[str | None, int | None]] = {}

    def confirm(self, has_ended: bool) -> None:
        """Raises WorkError if the bot may have read anything but its version."""
        with self.path.open("rb") as journal:
            journal.seek(self._position)
            *lines, rest = journal.read().split(b"\0")
            self._position = journal.tell() - len(rest)
        if opened := [(line[0], Path(line[1:])) for line in map(os.fsdecode, lines)]:
            self._disown(self._key(file) for how, file in opened if how == WRITE)
            for file in {file for how, file in opened if how != WRITE}:
                self._adopt(file)
            self._data.save()
        if has_ended or time.monotonic() >= self._due:
            self.bring_home()
        for key in self._exposed.keys() - self._written:
            (known, date), real = self._exposed[key], self._data.file(key)
            if date != (now := _date(real)) and fingerprint(key, real) != known:
                cause = f"{real} changed while {self._bot} was reading it"
                raise WorkError(printable(f"{cause}. Run again to play the new version"))
            self._exposed[key] = known, now

    def bring_home(self) -> None:
        """As the run goes on too, so that a kill loses little."""
        began = time.thread_time()
        made = set(map(self._data.key, self._files.bring_home()))
        self._due = time.monotonic() + _REST_FOR_EACH_LOOK * (time.thread_time() - began)
        with suppress(OSError):
            self._disown(made | self._written)
            if self._data.path and self._data.path.exists():  # Temporary results may have gone.
                self._data.save()

    def _key(self, file: Path) -> str:
        return self._data.key(Path(str(file).removeprefix(str(self._mirror.root))))

    def _adopt(self, file: Path) -> None:
        key, data = self._key(file), self._data
        if key in self._written or not data.counts(key) or os.path.isdir(file):
            return
        real = data.file(key)
        copy = self._mirror.place(real) if self._mirror.has(real) else file
        is_exposed = not file.resolve().is_relative_to(self._mirror.root)
        if key not in self._source and key not in data.hashes:
            data.hashes[key] = fingerprint(key, copy)
        if is_exposed and (known := data.hashes.get(key, "")) is not None:
            self._exposed[key] = (fingerprint(key, copy) if key in self._source else known), -1

    def _disown(self, keys: Iterable[str]) -> None:
        keys, data = set(keys), self._data
        self._written |= keys
        keys = set(filter(data.counts, keys - self._source))
        kept = {key for key in keys if data.is_inside(key) and os.path.isfile(data.file(key))}
        data.hashes |= dict.fromkeys(kept | (keys & data.hashes.keys()))
        if self._is_folder:
            generated.note(str(data.home), kept)


def _date(file: Path) -> int | None:
    return file.stat().st_ctime_ns if os.path.exists(file) else None


@cache
def our_packages() -> tuple[str, ...]:
    """Their folders, which a checkout of the arena does not keep among the installed packages."""
    specs = map(find_spec, ("arena", "arenabot", "referee", "pyramidarena"))
    return tuple(f"{f}/" for spec in specs if spec for f in spec.submodule_search_locations or ())
