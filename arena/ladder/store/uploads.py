"""Uploads, their verdicts, and which version of each entrant is active."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from arena.ladder.store import Part

State = Literal["queued", "checking", "accepted", "refused"]

KEPT_REPORTS = 100

_DROPPED = f"Only the reports of an entrant's latest {KEPT_REPORTS} uploads are kept."
_WAITING = "state IN ('queued', 'checking')"  # spelt as in the index `ladder_uploads_waiting`


class Upload(NamedTuple):
    id: str
    name: str
    number: int
    """Counts its entrant's uploads, from 1."""
    file: str
    """The name that its file came with."""
    size: int
    received_at: float
    state: State
    version: str
    """Set once it is accepted; from the start if it goes back to an earlier version."""

    @property
    def has_verdict(self) -> bool:
        return self.state in ("accepted", "refused")


class UploadTable(Part):
    def find(self, upload: str) -> Upload | None:
        return next(iter(self._select("id = ?", [upload])), None)

    def of(self, name: str, most: int = -1, before: int | None = None) -> list[Upload]:
        """An entrant's uploads, the latest first. `before` is a number."""
        where = "name = ?1 AND (?2 IS NULL OR number < ?2) ORDER BY number DESC LIMIT ?3"
        return self._select(where, [name, before, most])

    def waiting(self) -> list[Upload]:
        """Those with no verdict, in order of arrival."""
        return self._select(f"{_WAITING} ORDER BY row", [])

    def accepted_versions(self, name: str) -> list[str]:
        """An entrant's versions, the one that was last made active first."""
        query = (
            "SELECT version FROM ladder_uploads WHERE name = ? AND state = 'accepted'"
            " GROUP BY version ORDER BY max(number) DESC"
        )
        return [version for (version,) in self._db.execute(query, (name,))]

    def latest_accepted(self, name: str) -> Upload | None:
        """The one that plays."""
        where = "name = ? AND state = 'accepted' ORDER BY number DESC LIMIT 1"
        return next(iter(self._select(where, [name])), None)

    def report(self, upload: Upload) -> str:
        query = "SELECT report FROM ladder_uploads WHERE id = ?"
        return str(self._db.execute(query, (upload.id,)).fetchone()[0])

    def numbers(self, name: str) -> dict[str, int]:
        """For each of an entrant's versions, the number of the first upload that had it."""
        query = "SELECT version, min(number) FROM ladder_uploads WHERE name = ? GROUP BY version"
        return dict(self._db.execute(query, (name,)))

    def add(self, upload: Upload) -> None:
        """Its number is the next one, whatever it says."""
        with self._writing():
            self._db.execute(
                "INSERT INTO ladder_uploads SELECT NULL, :id, :name, coalesce(max(number), 0) + 1,"
                " :file, :size, :received_at, :state, :version, ''"
                " FROM ladder_uploads WHERE name = :name",
                upload._asdict(),
            )

    def mark(self, upload: Upload, state: Literal["queued", "checking"]) -> None:
        with self._writing():
            self._update(upload, state, upload.version, "")

    def refuse(self, upload: Upload, report: str) -> None:
        with self._writing():
            self._update(upload, "refused", upload.version, report)

    def accept(self, upload: Upload, version: str, report: str) -> None:
        """Store the verdict and make the version active, in one commit."""
        with self._writing():
            self._update(upload, "accepted", version, report)
            self._activate(upload.name, version)

    def house_bots(self) -> dict[str, str]:
        """By name, the version of each that the last start listed."""
        query = "SELECT name, version FROM entrants WHERE NOT left_out AND name NOT IN"
        return dict(self._db.execute(f"{query} (SELECT name FROM ladder_keys) ORDER BY seeding"))

    def enter_house_bots(self, versions: Mapping[str, str]) -> None:
        """Make these active. A house bot that is not among them plays no more."""
        with self._writing():
            self._db.execute(
                "UPDATE entrants SET left_out = 1 WHERE name NOT IN (SELECT name FROM ladder_keys)"
            )
            for name, version in versions.items():
                self._activate(name, version)

    def _update(self, upload: Upload, state: State, version: str, report: str) -> None:
        self._db.execute(
            "UPDATE ladder_uploads SET state = ?, version = ?, report = ? WHERE id = ?",
            (state, version, report, upload.id),
        )
        self._db.execute(
            "UPDATE ladder_uploads SET report = ? WHERE name = ? AND number = ?",
            (_DROPPED, upload.name, upload.number - KEPT_REPORTS),
        )

    def _activate(self, name: str, version: str) -> None:
        self._db.execute(
            "INSERT INTO entrants (name, seeding, version, left_out)"
            " VALUES (?1, (SELECT count(*) FROM entrants), ?2, 0)"
            " ON CONFLICT (name) DO UPDATE SET version = ?2, left_out = 0",
            (name, version),
        )
        (last,) = self._db.execute("SELECT coalesce(max(row), 0) FROM matches").fetchone()
        self._db.execute(
            "INSERT INTO ladder_versions VALUES (?1, ?2, ?3, ?3)"
            " ON CONFLICT (name, version) DO UPDATE SET last_active = ?3",
            (name, version, last),
        )

    def _select(self, where: str, values: Sequence[object]) -> list[Upload]:
        query = f"SELECT {', '.join(Upload._fields)} FROM ladder_uploads WHERE {where}"
        return [Upload._make(row) for row in self._db.execute(query, values)]
