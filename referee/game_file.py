"""The file of a game in one file."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from referee.errors import BrokenGame

# It travels to each bot in one environment variable, which Linux limits to 128 KiB.
LARGEST_FILE = 90_000


class GameFile(NamedTuple):
    """A file as it was read once. Every process runs these bytes, whatever becomes of the file."""

    name: str
    source: bytes

    @classmethod
    def read(cls, path: Path) -> "GameFile":
        try:
            with path.open("rb") as file:
                source = file.read(LARGEST_FILE + 1)
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", error)
            raise BrokenGame(f"the game's file {path} can't be read: {why}") from None
        if len(source) > LARGEST_FILE:
            limit = f"a game in one file may have {LARGEST_FILE:,} bytes"
            raise BrokenGame(f"{path}: {limit}. Make a larger game a plug-in")
        return cls(str(path), source)

    @property
    def version(self) -> str:
        return hashlib.sha256(self.source).hexdigest()[:16]
