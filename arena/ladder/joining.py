"""Joining by an open link, under a name of one's own choice."""

import threading
import time
import unicodedata
from collections import deque

from starlette.exceptions import HTTPException

from arena.config.entrants import MOST_ENTRANTS
from arena.config.names import name_fault
from arena.ladder.keys import new_key
from arena.ladder.names import could_pass_for, is_blank
from arena.ladder.requests import Requests, too_often
from arena.ladder.store import writer
from arena.ladder.store.keys import KeyTable
from arena.results.store import Store

JOINS_AN_ADDRESS = 30
"""In `_SPELL_SECONDS`. A whole club may share one address."""
_SPELL_SECONDS = 600


class Joining:
    """Any thread may use it."""

    def __init__(self, requests: Requests) -> None:
        self._requests = requests
        self._one_at_a_time = threading.Lock()
        self._latest: deque[tuple[float, str]] = deque(maxlen=MOST_ENTRANTS)

    def require_link(self, store: Store, link: str) -> None:
        is_open = KeyTable(store).is_link_open(link)
        if is_open is None:
            why = "That is not an open link to this ladder. Ask the organiser for one."
            raise HTTPException(401, why, {"WWW-Authenticate": "Bearer"})
        if not is_open:
            raise HTTPException(403, "The organiser has closed this link, so nobody else can join.")

    def join(self, link: str, typed: str, address: str) -> tuple[str, str]:
        """The new entrant's name and key."""
        name = unicodedata.normalize("NFC", " ".join(typed.split()))
        with self._one_at_a_time, writer(self._requests.folder) as store, store.transaction():
            self.require_link(store, link)
            self._require_room(store)
            self._require_patience(address)
            if fault := name_fault(name) or (is_blank(name) and "the name is empty"):
                raise HTTPException(400, f"Choose another name: {fault}.")
            # It doesn't say whose, since one who has not played yet is not public.
            if any(could_pass_for(name, entrant.name) for entrant in store.entrants()):
                raise HTTPException(409, "That name is taken, or looks like one that is.")
            KeyTable(store).invite({name: (key := new_key())})
            self._latest.append((time.monotonic(), address))
        return name, key

    def _require_room(self, store: Store) -> None:
        if why := self._requests.why_closed(store, time.time()):
            raise HTTPException(403, why)
        entrants, invited = store.entrants(), set(KeyTable(store).names())
        most = self._requests.settings.max_entrants
        staying = sum(one.name in invited and not one.withdrawn for one in entrants)
        if staying >= most or len(entrants) >= MOST_ENTRANTS:
            raise HTTPException(403, f"The ladder is full: it has {staying:,} entrants.")

    def _require_patience(self, address: str) -> None:
        since = time.monotonic() - _SPELL_SECONDS
        recent = [at for at, source in self._latest if source == address and at > since]
        if len(recent) >= JOINS_AN_ADDRESS:
            raise too_often(
                "Too many people have just joined from your address.", recent[0] - since
            )
