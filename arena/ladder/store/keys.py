"""Entrants' keys and browser sign-ins, of which only hashes are stored."""

from collections.abc import Mapping

from arena.results.store.reader import Store

_MOST_SIGN_INS = 20


class KeyTable:
    def __init__(self, store: Store) -> None:
        self._db = store._db

    def names(self) -> list[str]:
        """All who were invited."""
        return [name for (name,) in self._db.execute("SELECT name FROM ladder_keys ORDER BY name")]

    def invite(self, hashes: Mapping[str, bytes]) -> None:
        """Give each name this key in place of any other, and end its sign-ins."""
        with self._db:
            for name, key_hash in hashes.items():
                self._db.execute("REPLACE INTO ladder_keys VALUES (?, ?)", (name, key_hash))
                self._db.execute("DELETE FROM ladder_sign_ins WHERE name = ?", (name,))
                self._db.execute(
                    "INSERT OR IGNORE INTO entrants (name, seeding, version, left_out)"
                    " VALUES (?, (SELECT count(*) FROM entrants), '', 1)",
                    (name,),
                )

    def owner(self, key_hash: bytes) -> str | None:
        query = "SELECT name FROM ladder_keys WHERE hash = ?"
        return next((name for (name,) in self._db.execute(query, (key_hash,))), None)

    def sign_in(self, key_hash: bytes, cookie_hash: bytes, now: float) -> None:
        """Does nothing if the key has just been renewed. Only an entrant's latest few are kept."""
        with self._db:
            self._db.execute(
                "INSERT INTO ladder_sign_ins SELECT ?, name, ? FROM ladder_keys WHERE hash = ?",
                (cookie_hash, now, key_hash),
            )
            self._db.execute(
                "DELETE FROM ladder_sign_ins WHERE hash IN (SELECT hash FROM ladder_sign_ins"
                " WHERE name = ? ORDER BY made_at DESC LIMIT -1 OFFSET ?)",
                (self.owner(key_hash), _MOST_SIGN_INS),
            )

    def signed_in(self, cookie_hash: bytes, since: float) -> str | None:
        query = "SELECT name FROM ladder_sign_ins WHERE hash = ? AND made_at > ?"
        return next((name for (name,) in self._db.execute(query, (cookie_hash, since))), None)

    def sign_out(self, cookie_hash: bytes) -> None:
        with self._db:
            self._db.execute("DELETE FROM ladder_sign_ins WHERE hash = ?", (cookie_hash,))

    def url(self) -> str | None:
        """Where entrants reached the ladder when it last ran."""
        return next((url for (url,) in self._db.execute("SELECT url FROM ladder")), None)

    def save_url(self, url: str) -> None:
        with self._db:
            self._db.execute("REPLACE INTO ladder VALUES (1, ?)", (url,))
