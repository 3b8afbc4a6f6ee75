"""A bot's `bot.toml`: how to build it and how to run it."""

import zipfile
from pathlib import Path

from arena.tomlfile import MOST_BYTES, parse_toml

MANIFEST = "bot.toml"


def declared_name(source: Path) -> str | None:
    """The `name` in a folder's or a zip's bot.toml. Faults are left for `prepare` to report."""
    try:
        if source.is_dir():
            if not (source / MANIFEST).is_file():
                return None
            with (source / MANIFEST).open("rb") as file:
                return parse_toml(file.read(MOST_BYTES + 1), MANIFEST).text("name")
        with zipfile.ZipFile(source) as archive:
            found = min((n for n in archive.namelist() if n.split("/")[-1] == MANIFEST), key=len)
            with archive.open(found) as entry:
                return parse_toml(entry.read(MOST_BYTES + 1), MANIFEST).text("name")
    except Exception:
        return None
