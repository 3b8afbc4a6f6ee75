"""Entrants' keys, open links and browser sign-ins, of which only hashes are stored."""

import hashlib
import secrets
import time
from collections.abc import Mapping

from arena.ladder.store import Part

SIGN_IN_SECONDS = 90 * 24 * 3600
_MOST_SIGN_INS = 20


class KeyTable(Part):
    def names(self) -> list[str]:
        """All who were invited."""
        return [name for (name,) in self._db.execute("SELECT name FROM ladder_keys ORDER BY name")]

    def invite(self, keys: Mapping[str, str]) -> None:
        """Give each name this key in place of any other, and end its sign-ins."""
        with self._writing():
            for name, key in keys.items():
                self._db.execute("REPLACE INTO ladder_keys VALUES (?, ?)", (name, _hashed(key)))
                self._db.execute("DELETE FROM ladder_sign_ins WHERE name = ?", (name,))
                self._enter(name)

    def owner(self, key: str) -> str | None:
        query = "SELECT name FROM ladder_keys WHERE hash = ?"
        return next((name for (name,) in self._db.execute(query, (_hashed(key),))), None)

    def sign_in(self, key: str) -> str:
        """A cookie that stands for the key, until that is renewed. Only the latest few last."""
        cookie = secrets.token_hex(24)
        with self._writing():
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
        with self._writing():
            self._db.execute("DELETE FROM ladder_sign_ins WHERE hash = ?", (_hashed(cookie),))

    def add_link(self, key: str) -> None:
        with self._writing():
            self._db.execute("INSERT INTO ladder_links VALUES (?, 1)", (_hashed(key),))

    def close_links(self) -> int:
        """Returns how many were open."""
        with self._writing():
            return self._db.execute("UPDATE ladder_links SET is_open = 0 WHERE is_open").rowcount

    def is_link_open(self, key: str) -> bool | None:
        """None if there never was such a link."""
        query = "SELECT is_open FROM ladder_links WHERE hash = ?"
        return next((bool(found) for (found,) in self._db.execute(query, (_hashed(key),))), None)

    def take_over(self, earlier: "KeyTable") -> None:
        """Its keys and its open links serve here too."""
        with self._writing():
            for table in ("ladder_keys", "ladder_links"):
                rows = earlier._db.execute(f"SELECT * FROM {table}")
                self._db.executemany(f"REPLACE INTO {table} VALUES (?, ?)", rows)
            for name in self.names():
                self._enter(name)

    def _enter(self, name: str) -> None:
        self._db.execute(
            "INSERT OR IGNORE INTO entrants (name, seeding, version, left_out)"
            " VALUES (?, (SELECT count(*) FROM entrants), '', 1)",
            (name,),
        )


def _hashed(secret: str) -> bytes:
    # Each has 192 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).digest()
