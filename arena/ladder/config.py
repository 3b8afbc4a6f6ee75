"""A ladder's settings: a tournament's, and those of the table `[ladder]`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from arena.config.commands import absolute
from arena.config.entrants import MOST_ENTRANTS
from arena.config.key import Key
from arena.config.keys import allow_only, read_keys
from arena.config.load import checked, settings_from
from arena.ladder.kind import KIND
from arena.ladder.rules import LADDER
from arena.ladder.store.terms import Kept
from arena.model.decoding import text_file
from arena.model.errors import InputError
from arena.model.kind import Kind
from arena.model.settings import Settings
from arena.model.tomlfile import TomlTable
from referee.registry import is_file

SITE_ADDRESS = re.compile(r"https?://[^\s/?#@]+(/[^\s?#]*)?", re.IGNORECASE)

_RANGES = {
    "uploads_per_hour": (1, 100_000),
    "challenges_per_hour": (0, 100_000),
    "upload_mb": (1, 10_000),
    "keep_versions": (2, 100_000),
    "max_entrants": (1, MOST_ENTRANTS),
}
_ABOUT_MB = 1
# The sandbox is not among them: leave to do without it is for one start only.
_KEPT = ("name", "games", "options", "time", "clock", "opening", "parallel", "limits", "defaults")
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
    max_entrants: int = 200
    """An open link admits nobody beyond it."""
    about: str = ""
    """The organiser's own words, in Markdown."""
    keeps_house: bool = False
    """Whether the house bots are those in the folder, in place of `entrants`."""
    kept: Kept | None = None
    """What a later start needs, if it is to do without the file."""

    def is_closed(self, now: float) -> bool:
        return self.closes is not None and now > self.closes.timestamp()


LADDER_KEYS = {
    "closes": Key(
        "The deadline: a date and time with its offset from UTC. An upload counts if its last"
        " byte has come by then, and it is still checked and played.",
        unset="never",
    ),
    "url": Key(
        "The address in invitations. Its host name is allowed, as with `--allow-host`.",
        unset="where it listens",
    ),
    "about": Key(
        "A Markdown file of up to 1 MB, for the start page. Say there where entrants can "
        "install the arena from. HTML and pictures are not shown."
    ),
    "uploads_per_hour": Key(
        "How often each entrant may upload. Refused uploads count, and so does going back to "
        "an earlier version.",
        LadderSettings.uploads_per_hour,
    ),
    "challenges_per_hour": Key(
        "How many challenges each entrant may make. 0 turns them off.",
        LadderSettings.challenges_per_hour,
    ),
    "upload_mb": Key("The largest size of one upload.", LadderSettings.upload_mb),
    "keep_versions": Key(
        "How many of an entrant's accepted versions keep their files, to go back to.",
        LadderSettings.keep_versions,
    ),
    "max_entrants": Key(
        "An open link admits nobody once there are this many entrants. Withdrawn entrants "
        "don't count.",
        LadderSettings.max_entrants,
    ),
}


def load_ladder(file: Path | None, kept: Kept | None = None, /, **flags: Any) -> LadderSettings:
    """The file may be a tournament's too, so its keys that a ladder has no use for only warn.

    What was `kept` stands in for a missing file, and for a file's missing `[ladder]`.
    """
    keys = read_keys(file, kept and {}, **flags)
    has_rules = LADDER in keys
    if kept:
        inherited = (LADDER,) if keys.file else (LADDER, *_KEPT)
        keys = read_keys(file, _from_a_folder(kept, inherited), **flags)
    settings = checked(replace(settings_from(keys), kind=KIND), keys)
    if kept and not keys.file:
        settings = replace(settings, book=tuple(map(tuple, kept.book)))
    for entrant in settings.entrants:
        if entrant.remote:
            raise InputError(f"{entrant.name} is remote, but a ladder's house bots must be local")
    table = allow_only(keys.table(LADDER), LADDER_KEYS)
    unused = [
        f"{key} does nothing on a ladder"
        for key in (*_UNUSED, "submissions", "baselines")
        if key in keys
    ]
    values = {key: value for key, value in vars(settings).items() if key not in _UNUSED}
    values |= {key: table.integer(key, *_RANGES[key]) for key in _RANGES if key in table}
    values |= {"name": keys.text("name") or "Ladder", "warnings": (*settings.warnings, *unused)}
    about = kept.about if kept and not has_rules else _about(table, keys.folder)
    to_keep = {key: keys.values[key] for key in (LADDER, *_KEPT) if key in keys}
    to_keep |= {"games": settings.games, "options": settings.options}
    return LadderSettings(
        **values,
        closes=closing_time(table),
        url=_url(table),
        about=about,
        keeps_house=bool(kept) and not keys.file and "bots" not in keys,
        kept=Kept(to_keep, about, [list(opening) for opening in settings.book]),
    )


def _from_a_folder(kept: Kept, wanted: Sequence[str]) -> dict[str, Any]:
    keys = {key: kept.keys[key] for key in wanted if key in kept.keys}
    if "games" in keys:  # A results folder never has a game's file run.
        keys["games"] = [game for game in keys["games"] if not is_file(game)]
    return keys


def _about(ladder: TomlTable, folder: Path) -> str:
    if (name := ladder.text("about")) is None:
        return ""
    try:
        with text_file(absolute(name, folder), _ABOUT_MB) as lines:
            return "".join(lines)
    except InputError as error:
        raise ladder.error("about", str(error)) from None


def _url(ladder: TomlTable) -> str | None:
    url = ladder.text("url")
    if url is not None and not SITE_ADDRESS.fullmatch(url):
        raise ladder.error("url", f'{url!r} is not an address such as "https://ladder.example.org"')
    return url


def closing_time(ladder: TomlTable) -> datetime | None:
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
