"""Entrants' keys and browser sign-ins, of which only hashes are stored."""

import hashlib
import secrets
import time
from collections.abc import Mapping

from arena.results.store.reader import Store

SIGN_IN_SECONDS = 90 * 24 * 3600
_MOST_SIGN_INS = 20


class KeyTable:
    def __init__(self, store: Store) -> None:
        self._db = store._db

    def names(self) -> list[str]:
        """All who were invited."""
        return [name for (name,) in self._db.execute("SELECT name FROM ladder_keys ORDER BY name")]

    def invite(self, keys: Mapping[str, str]) -> None:
        """Give each name this key in place of any other, and end its sign-ins."""
        with self._db:
            for name, key in keys.items():
                self._db.execute("REPLACE INTO ladder_keys VALUES (?, ?)", (name, _hashed(key)))
                self._db.execute("DELETE FROM ladder_sign_ins WHERE name = ?", (name,))
                self._db.execute(
                    "INSERT OR IGNORE INTO entrants (name, seeding, version, left_out)"
                    " VALUES (?, (SELECT count(*) FROM entrants), '', 1)",
                    (name,),
                )

    def owner(self, key: str) -> str | None:
        query = "SELECT name FROM ladder_keys WHERE hash = ?"
        return next((name for (name,) in self._db.execute(query, (_hashed(key),))), None)

    def sign_in(self, key: str) -> str:
        """A cookie that stands for the key, until that is renewed. Only the latest few last."""
        cookie = secrets.token_hex(24)
        with self._db:
            self._db.execute(
                "INSERT INTO ladder_sign_ins SELECT ?, name, ? FROM ladder_keys WHERE hash = ?",
                (_hashed(cookie), time.time(), _hashed(key)),
            )
            self._db.execute(
                "DELETE FROM ladder_sign_ins WHERE hash IN (SELECT hash FROM ladder_sign_ins"
                " WHERE name = ? ORDER BY made_at DESC LIMIT -1 OFFSET ?)",
                (self.owner(key), _MOST_SIGN_INS),
            )
        return cookie

    def signed_in(self, cookie: str) -> str | None:
        query = "SELECT name FROM ladder_sign_ins WHERE hash = ? AND made_at > ?"
        rows = self._db.execute(query, (_hashed(cookie), time.time() - SIGN_IN_SECONDS))
        return next((name for (name,) in rows), None)

    def sign_out(self, cookie: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM ladder_sign_ins WHERE hash = ?", (_hashed(cookie),))

    def url(self) -> str | None:
        """Where entrants reached the ladder when it last ran."""
        return next((url for (url,) in self._db.execute("SELECT url FROM ladder")), None)

    def save_url(self, url: str) -> None:
        with self._db:
            self._db.execute("REPLACE INTO ladder VALUES (1, ?)", (url,))


def _hashed(secret: str) -> bytes:
    # Each has 192 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).digest()
