"""The `[ladder]` table."""

import re
from contextlib import suppress
from dataclasses import fields, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from arena.config.keys import allow_only, read_keys
from arena.config.load import checked, settings_from
from arena.ladder.rules import LADDER, LadderRules
from arena.model.errors import InputError
from arena.model.settings import Settings
from arena.model.tomlfile import TomlTable

LADDER_KEYS = tuple(field.name for field in fields(LadderRules))
SITE_ADDRESS = re.compile(r"https?://[^\s/?#@]+(/[^\s?#]*)?", re.IGNORECASE)

_UNUSED = (
    "pairing",
    "rounds",
    "matches",
    "rating",
    "anchor",
    "submissions",
    "publish_errors",
    "publish_notes",
)


def load_ladder(file: Path | None, **flags: Any) -> Settings:
    """The file may be a tournament's too, so its keys that a ladder has no use for only warn."""
    keys = read_keys(file, **flags)
    settings = settings_from(keys)
    for entrant in settings.entrants:
        if entrant.remote:
            raise InputError(f"{entrant.name} is remote, which a ladder's house bot can't be")
    unused = [f"{key} does nothing on a ladder" for key in _UNUSED if key in keys]
    settings = replace(
        settings,
        name=settings.name if "name" in keys else "Ladder",
        pairing=LADDER,
        rating="batch",
        anchor=None,
        publish_errors=False,  # what a bot says is its owner's alone, since its rivals play on
        publish_notes=False,
        ladder=_rules(allow_only(keys.table("ladder"), LADDER_KEYS)),
        warnings=(*settings.warnings, *unused),
    )
    return checked(settings, keys)


def _rules(ladder: TomlTable) -> LadderRules:
    def number(key: str, least: int, most: int) -> int:
        given = ladder.integer(key, least, most)
        return getattr(LadderRules, key) if given is None else given

    url = ladder.text("url")
    if url is not None and not SITE_ADDRESS.fullmatch(url):
        raise ladder.error("url", f'{url!r} is not an address such as "https://ladder.example.org"')
    return LadderRules(
        closes=_closes(ladder),
        uploads_per_hour=number("uploads_per_hour", 1, 100_000),
        challenges_per_hour=number("challenges_per_hour", 0, 100_000),
        upload_mb=number("upload_mb", 1, 10_000),
        keep_versions=number("keep_versions", 2, 100_000),
        url=url,
    )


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
