"""Inviting entrants."""

import re
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from arena.config.entrants import MOST_ENTRANTS
from arena.config.names import name_fault, name_key
from arena.ladder.store import claim, writer
from arena.ladder.store.keys import KeyTable
from arena.model.errors import InputError

DEFAULT_URL = "http://127.0.0.1:8000/"
KEY = re.compile("arena_[0-9a-f]{48}")


class Invitation(NamedTuple):
    name: str
    key: str
    link: str
    renewed: bool


def invite(folder: Path, names: Sequence[str], url: str | None = None) -> list[Invitation]:
    """A new key for each name, which ends any that it had. All are invited, or none."""
    for name in names:
        if fault := name_fault(name):
            raise InputError(fault)
    folder.mkdir(parents=True, exist_ok=True)
    with writer(folder) as store:
        claim(store)
        table = KeyTable(store)
        invited = set(table.names())
        known = {name_key(entrant.name): entrant.name for entrant in store.entrants()}
        house = set(known.values()) - invited
        keys: dict[str, str] = {}
        for given in names:
            # "Ada" for "ada" is a slip in renewing, and must not make a second entrant.
            name = known.setdefault(name_key(given), given.strip())
            if name in house:
                raise InputError(f"{name} is a house bot's name; choose another")
            if name in keys:
                raise InputError(f"{name} is named twice, if only in another case")
            keys[name] = f"arena_{secrets.token_hex(24)}"
        if len(known) > MOST_ENTRANTS:
            raise InputError(f"{len(known):,} entrants are over the limit of {MOST_ENTRANTS:,}")
        table.invite(keys)
        site = (url or table.url() or DEFAULT_URL).rstrip("/")
    # A browser never sends what follows the #, so no proxy's log gets the key.
    return [
        Invitation(n, key, f"{site}/sign-in.html#{key}", n in invited) for n, key in keys.items()
    ]
