"""Lists of matches, a page at a time."""

from functools import partial
from typing import NamedTuple

from arena.store import Store, StoredMatch

PAGE = 25


class Filter(NamedTuple):
    """Which matches to list. An empty field lets all through."""

    game: str = ""
    bot: str = ""
    opponent: str = ""
    forfeits: bool = False
    """Only matches with a forfeit: by `bot`, if one is named."""


class Page(NamedTuple):
    matches: list[StoredMatch]
    """The latest first."""
    has_older: bool
    has_newer: bool


class Stamp(NamedTuple):
    """Changes whenever the standings may have."""

    results: object
    field: object
    """The settings and the entrants."""


def stamp(store: Store) -> Stamp:
    return Stamp(store.revision(), (store.tournament, store.entrants()))


def page(
    store: Store,
    wanted: Filter,
    *,
    before: int | None = None,
    after: int | None = None,
    size: int = PAGE,
) -> Page:
    """The matches next to a row. Unlike a page number, a row stays put as matches come in."""
    matches = partial(store.matches, **wanted._asdict(), limit=size + 1)
    if after is not None and len(newer := list(matches(after=after, order="oldest"))) > size:
        return Page(newer[:size][::-1], has_older=True, has_newer=True)
    found = list(matches(before=before, order="latest"))
    return Page(found[:size], len(found) > size, has_newer=before is not None)


def playing(store: Store, match: str, row: int | None = None) -> StoredMatch | None:
    """The playing of a match in `row`; else the one that counts, or the latest set aside."""
    return next((one for one in store.playings(match)[::-1] if row in (None, one.row)), None)
