"""Inviting entrants: each by name, or anybody who has an open link."""

import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from arena.config.entrants import MOST_ENTRANTS
from arena.config.names import name_fault, name_key
from arena.ladder.names import is_blank, look_alike
from arena.ladder.rules import LADDER
from arena.ladder.store import claim, writer
from arena.ladder.store.keys import KeyTable
from arena.ladder.store.terms import TermsTable
from arena.model.errors import InputError
from arena.results.store import Store, StoreWriter

DEFAULT_URL = "http://127.0.0.1:8000/"
KEY = re.compile("arena_[0-9a-f]{48}")


class Invitation(NamedTuple):
    name: str
    """Empty for an open link."""
    key: str
    link: str


class Invited(NamedTuple):
    invitations: list[Invitation]
    known: list[str]
    """Those who had a key already."""


def new_key() -> str:
    return f"arena_{secrets.token_hex(24)}"


def invite(
    folder: Path, names: Sequence[str], url: str | None = None, *, renew: bool = False
) -> Invited:
    """A key for each new name, and with `renew` for each known one too. For all, or for none."""
    for name in names:
        if fault := name_fault(name):
            raise InputError(fault)
    with _ladder(folder) as store:
        table = KeyTable(store)
        invited = set(table.names())
        taken = {name_key(entrant.name): entrant.name for entrant in store.entrants()}
        house = set(taken.values()) - invited
        if (entrants := len({*taken, *map(name_key, names)})) > MOST_ENTRANTS:
            raise InputError(f"{entrants:,} entrants are over the limit of {MOST_ENTRANTS:,}")
        named: dict[str, None] = {}
        for given in map(str.strip, names):
            if name_key(given) not in taken:
                _require_distinct(given, taken.values())
            # "Ada" for "ada" is a slip, and must not make a second entrant.
            name = taken.setdefault(name_key(given), given)
            if name in house:
                raise InputError(f"{name} is a house bot's name; choose another")
            if name in named:
                raise InputError(f"{name} is named twice, if only in another case")
            named[name] = None
        keys = {name: new_key() for name in named if renew or name not in invited}
        table.invite(keys)
        return Invited(
            [Invitation(n, key, _link(store, url, "sign-in", key)) for n, key in keys.items()],
            [name for name in named if name in invited],
        )


def open_link(folder: Path, url: str | None = None) -> Invitation:
    """Links that are open already stay so, since they may have been handed out."""
    with _ladder(folder) as store:
        KeyTable(store).add_link(key := new_key())
        return Invitation("", key, _link(store, url, "start", key))


def close_links(folder: Path) -> int:
    """Returns how many were open."""
    if Store.kind_in(folder).name != LADDER:
        raise InputError(f"{folder} is not a ladder's folder")
    with writer(folder) as store:
        return KeyTable(store).close_links()


@contextmanager
def _ladder(folder: Path) -> Iterator[StoreWriter]:
    folder.mkdir(parents=True, exist_ok=True)
    with writer(folder) as store, store.transaction():
        claim(store)
        yield store


def _require_distinct(name: str, taken: Iterable[str]) -> None:
    if is_blank(name):
        raise InputError(f"the name {name!a} has nothing that can be seen")
    for other in taken:
        if look_alike(name, other):
            raise InputError(f"the name {name!a} looks like {other!a}; choose another")


def _link(store: Store, url: str | None, page: str, key: str) -> str:
    site = url or TermsTable(store).url() or DEFAULT_URL
    # A browser never sends what follows the #, so no proxy's log gets the key.
    return f"{site.rstrip('/')}/{page}.html#{key}"
