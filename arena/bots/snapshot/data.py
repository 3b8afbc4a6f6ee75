"""The data files in a version: those beyond its source that a bot names, or is seen to read.

Some show only as it plays, so they can't be in the first hash. As in a compiler's cache, each
version has a list of them, `entrants/NAME/VERSION.data.json`. If one on the list has changed,
the change is hashed into a new version, which has a list of its own.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from arena.bots.source import generated
from arena.bots.source.entries import digest, file_entry
from arena.model.files import whole
from arena.model.text import file_name

MOST_BYTES = 2**30
"""A larger file is neither copied nor read: its size and date stand for it."""
_COMPLETE = ""
"""The key that marks a list as having every named file, so that one more is a change."""


class DataFiles:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.ignored = generated.ignored_paths(str(home))
        self.path: Path | None = None
        """Where the list is kept."""
        self.hashes: dict[str, str | None] = {}
        """Empty for a file that was looked for in vain, and None for one that the bot writes."""

    def key(self, file: Path) -> str:
        """Relative if it is near, so that moving the project changes nothing."""
        is_near = file.is_relative_to(self.home.parent)
        return os.path.relpath(file, self.home) if is_near else str(file)

    def file(self, key: str) -> Path:
        return Path(os.path.normpath(self.home / key))

    def counts(self, key: str) -> bool:
        """False for logs, results and what `.arena-ignore` lists."""
        path = Path(key)
        is_ignored = any(str(part) in self.ignored for part in (path, *path.parents))
        return generated.may_be_source(path.name) and not is_ignored

    def is_inside(self, key: str) -> bool:
        return not key.startswith(("/", "../"))

    def inside(self) -> list[str]:
        """Those in the bot's folder that exist."""
        return [key for key, known in self.hashes.items() if known and self.is_inside(key)]

    def find_version(
        self,
        name: str,
        version: str,
        out: Path | None,
        named: Iterable[Path],
        read: Callable[[Path], Path],
    ) -> str:
        """The version that the source's `version` becomes with the data as it is now.

        `read` gives the place to read a file from.
        """

        def now(key: str) -> str:
            file = self.file(key)
            return fingerprint(key, read(file) if os.path.isfile(file) else file)

        found = set(filter(self.counts, map(self.key, named)))
        keys = set(found)
        while True:
            self.path = out and saved_path(out, name, version, ".data.json")
            known = json.loads(self.path.read_bytes()) if self.path and self.path.exists() else {}
            own = {key for key, was in (self.hashes | known).items() if was is None}
            new = found - known.keys() if _COMPLETE in known else set()
            # An empty file is a signal, and one in a folder that the bot writes to is its output.
            outputs = {os.path.dirname(key) for key in own} - {""}
            keys -= {k for k in new if os.path.dirname(k) in outputs or not _size(self.file(k))}
            keys.update(filter(self.counts, known.keys() - {_COMPLETE}))
            self.hashes = {key: None if key in own else now(key) for key in sorted(keys)}
            before = dict.fromkeys(new, "") | known
            changed = [(k, h) for k, h in self.hashes.items() if h not in (None, before.get(k, h))]
            if not changed:
                return version
            version = hashlib.sha256(ascii((version, changed)).encode()).hexdigest()[:16]

    def save(self) -> None:
        data = json.dumps({_COMPLETE: ""} | self.hashes, indent=2).encode()
        if self.path and not (self.path.exists() and self.path.read_bytes() == data):
            with whole(self.path) as file:
                file.write(data)


def fingerprint(key: str, file: Path) -> str:
    """Empty if there is no such file to read."""
    if not (os.path.isfile(file) and os.access(file, os.R_OK)):
        return ""
    status = file.stat()
    if status.st_size > MOST_BYTES:
        return f"{status.st_size} {status.st_mtime_ns}"
    return digest([file_entry(key, file)])


def _size(file: Path) -> int:
    return file.stat().st_size if os.path.isfile(file) else 0


def saved_path(out: Path, name: str, of_version: str, suffix: str) -> Path:
    file = file_name(of_version or "none") + suffix
    return Path(os.path.abspath(out), "entrants", file_name(name), file)
