"""`arena.db`, the one stored truth. Ratings, files and pages are all derived from it."""

from arena.results.store.audience import ORGANISER, PUBLIC, Audience
from arena.results.store.reader import Store
from arena.results.store.rows import DuelTerms, Ruling, Run, StoredEntrant, StoredMatch, Tournament
from arena.results.store.writer import StoreWriter

__all__ = [
    "ORGANISER",
    "PUBLIC",
    "Audience",
    "DuelTerms",
    "Ruling",
    "Run",
    "Store",
    "StoreWriter",
    "StoredEntrant",
    "StoredMatch",
    "Tournament",
]
