"""Lists of matches, a page at a time."""

from functools import partial
from typing import NamedTuple

from arena.results.store import Store, StoredMatch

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
    """The settings, the entrants and the run's state."""


def stamp(store: Store) -> Stamp:
    run = store.run()
    field = (
        store.tournament,
        store.entrants(),
        store.left_out(),
        store.absences(),
        run and run.state,
    )
    return Stamp(store.revision(), field)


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
    # The newest page may be short, for filling it would repeat matches of the page before.
    if after is not None and (newer := list(matches(after=after, order="oldest"))):
        return Page(newer[:size][::-1], has_older=True, has_newer=len(newer) > size)
    found = list(matches(before=before, order="latest"))
    return Page(found[:size], len(found) > size, has_newer=before is not None)


def playing(store: Store, name: str) -> StoredMatch | None:
    """`ID-ROW` names one playing. `ID` is the one that counts, or else the latest set aside."""
    playings = store.playings(name.partition("-")[0]) if name.isascii() else []
    return next((one for one in playings[::-1] if name in (one.id, one.playing)), None)
