"""The analyses that are kept. Each can be made again from its record."""

import hashlib
import json
from typing import NamedTuple

from arena.results.store.connection import explained
from arena.results.store.reader import Store
from arena.results.store.schema import DATABASE
from referee.record import Record
from referee.registry import game_version


class Judged(NamedTuple):
    """One decision, by what its seat could know."""

    index: int  # type: ignore[assignment]  # hides tuple.index
    """The place of its action in the record, from 0."""
    seat: int
    action: str
    best: str
    """The action itself, unless a better one was found."""
    value: float
    """The seat's expected score before it acts, from 0 to 1."""
    loss: float
    """What the action gave away."""

    @property
    def left(self) -> float:
        return max(0.0, self.value - self.loss)


class Analysis(NamedTuple):
    level: int
    revision: int
    """That of the levels' play, when it was made."""
    decisions: list[Judged]


def kept_analysis(store: Store, record: Record, level: int | None = None) -> Analysis | None:
    """The one by this level, or else by the highest."""
    query = (
        "SELECT level, revision, decisions FROM analyses"
        " WHERE moves = ? AND level = coalesce(?, level) ORDER BY level DESC LIMIT 1"
    )
    for found, revision, text in store._db.execute(query, (_moves(record), level)).fetchall():
        return Analysis(found, revision, [Judged(*one) for one in json.loads(text)])
    return None


def keep_analysis(store: Store, record: Record, analysis: Analysis) -> None:
    """The one thing that a reader writes. Raises `WorkError` if it can't.

    A folder of an older format stays as it is, since a reader has only a copy of it.
    """
    database, text = store._db, json.dumps(analysis.decisions, separators=(",", ":"))
    row = _moves(record), analysis.level, analysis.revision, text
    database.execute("PRAGMA query_only = OFF")
    try:
        with explained(store.folder / DATABASE, "keep the analysis in"), database:
            database.execute("REPLACE INTO analyses VALUES (?, ?, ?, ?)", row)
    finally:
        database.execute("PRAGMA query_only = ON")


def _moves(record: Record) -> bytes:
    rules = record.game, game_version(record.game), sorted(record.options.items())
    text = json.dumps([rules, record.opening, record.book, record.actions])
    return hashlib.blake2b(text.encode(), digest_size=16).digest()
