"""`arena.db`, the one stored truth. Ratings, files and pages are all derived from it."""

from arena.store.reader import Store
from arena.store.rows import DuelTerms, Ruling, Run, StoredEntrant, StoredMatch, Tournament
from arena.store.writer import StoreWriter

__all__ = [
    "DuelTerms",
    "Ruling",
    "Run",
    "Store",
    "StoreWriter",
    "StoredEntrant",
    "StoredMatch",
    "Tournament",
]
