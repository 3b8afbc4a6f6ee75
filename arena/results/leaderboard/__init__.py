"""Standings, crosstables and chances: as data, and as CSV or JSON."""

from arena.rating import OVERALL
from arena.results.leaderboard.board import Block, Leaderboard, Row, Score, check_anchor
from arena.results.leaderboard.files import to_csv, to_json, write_csv
from arena.results.leaderboard.tournament import leaderboard_of

__all__ = [
    "OVERALL",
    "Block",
    "Leaderboard",
    "Row",
    "Score",
    "check_anchor",
    "leaderboard_of",
    "to_csv",
    "to_json",
    "write_csv",
]
