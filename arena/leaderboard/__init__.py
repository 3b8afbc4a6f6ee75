"""Standings, crosstables and chances: as data, and as CSV or JSON."""

from arena.leaderboard.board import Block, Leaderboard, Row, Score, check_anchor
from arena.leaderboard.files import to_csv, to_json, write_csv
from arena.leaderboard.tournament import leaderboard_of
from arena.rating import OVERALL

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
