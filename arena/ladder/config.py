"""A ladder's settings: a tournament's, and those of the table `[ladder]`."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from arena.config.keys import allow_only, read_keys
from arena.config.load import checked, settings_from
from arena.ladder.kind import KIND
from arena.ladder.rules import LADDER
from arena.model.errors import InputError
from arena.model.kind import Kind
from arena.model.settings import Settings
from arena.model.tomlfile import TomlTable

SITE_ADDRESS = re.compile(r"https?://[^\s/?#@]+(/[^\s?#]*)?", re.IGNORECASE)

_RANGES = {
    "uploads_per_hour": (1, 100_000),
    "challenges_per_hour": (0, 100_000),
    "upload_mb": (1, 10_000),
    "keep_versions": (2, 100_000),
}
# These keep their defaults. What a bot says is its owner's alone, since its rivals play on.
_UNUSED = ("pairing", "rounds", "matches", "rating", "anchor", "publish_errors", "publish_notes")


@dataclass(frozen=True, kw_only=True)
class LadderSettings(Settings):
    """Every count is for each entrant."""

    kind: Kind = KIND
    pairing: str = LADDER
    closes: datetime | None = None
    uploads_per_hour: int = 10
    challenges_per_hour: int = 10
    upload_mb: int = 50
    keep_versions: int = 10
    """How many of the latest accepted versions keep their files, to go back to."""
    url: str | None = None
    """Where entrants reach the ladder, if not where it listens."""

    def is_closed(self, now: float) -> bool:
        return self.closes is not None and now > self.closes.timestamp()


def load_ladder(file: Path | None, **flags: Any) -> LadderSettings:
    """The file may be a tournament's too, so its keys that a ladder has no use for only warn."""
    keys = read_keys(file, **flags)
    settings = checked(replace(settings_from(keys), kind=KIND), keys)
    for entrant in settings.entrants:
        if entrant.remote:
            raise InputError(f"{entrant.name} is remote, which a ladder's house bot can't be")
    table = allow_only(keys.table(LADDER), ("closes", "url", *_RANGES))
    unused = [f"{key} does nothing on a ladder" for key in (*_UNUSED, "submissions") if key in keys]
    values = {key: value for key, value in vars(settings).items() if key not in _UNUSED}
    values |= {key: table.integer(key, *_RANGES[key]) for key in _RANGES if key in table}
    values |= {"name": keys.text("name") or "Ladder", "warnings": (*settings.warnings, *unused)}
    return LadderSettings(**values, closes=_closes(table), url=_url(table))


def _url(ladder: TomlTable) -> str | None:
    url = ladder.text("url")
    if url is not None and not SITE_ADDRESS.fullmatch(url):
        raise ladder.error("url", f'{url!r} is not an address such as "https://ladder.example.org"')
    return url


def _closes(ladder: TomlTable) -> datetime | None:
    closes = ladder.values.get("closes")
    if closes is None:
        return None
    if isinstance(closes, str):
        with suppress(ValueError):
            closes = datetime.fromisoformat(closes.strip())
    # Without its zone, a deadline would move with the server's settings.
    if not isinstance(closes, datetime) or closes.tzinfo is None:
        wanted = "a date, a time and its offset from UTC, as in 2027-02-01T17:00:00+01:00"
        raise ladder.error("closes", f"must be {wanted}, not {ladder.values['closes']}")
    return closes
