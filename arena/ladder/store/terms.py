"""What a ladder's folder keeps of how it last ran, so that it needs no other file."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from arena.ladder.rules import LADDER
from arena.ladder.store import Part
from arena.results.store import Store
from arena.results.store.audience import ORGANISER
from arena.results.store.connection import for_reading
from arena.results.store.schema import DATABASE


class Kept(NamedTuple):
    keys: dict[str, Any]
    """Those of the tournament file that are about the contest, and not about the machine."""
    about: str
    book: list[list[str]]


class TermsTable(Part):
    def url(self) -> str | None:
        """Where entrants reached the ladder when it last ran."""
        return self._get("url") or None

    def kept(self) -> Kept | None:
        return Kept(**json.loads(text)) if (text := self._get("settings")) else None

    def follows(self) -> str | None:
        """The folder of the season before."""
        return self._get("follows")

    def save(self, url: str, kept: Kept | None, follows: str | None = None) -> None:
        settings = kept and json.dumps(kept._asdict(), default=str)
        with self._writing():
            query = "REPLACE INTO ladder VALUES (1, ?, ?, ?)"
            self._db.execute(query, (url, settings, follows or self.follows()))

    def _get(self, column: str) -> str | None:
        return next((value for (value,) in self._db.execute(f"SELECT {column} FROM ladder")), None)


def kept_in(folder: Path) -> Kept | None:
    """Also of a season that has not begun, which `Store.open` takes for an empty folder."""
    if Store.kind_in(folder).name != LADDER:
        return None
    with Store(folder, for_reading(folder / DATABASE), ORGANISER) as store:
        return TermsTable(store).kept()
