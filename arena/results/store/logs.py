"""What bots printed, by match. Each bot has so much room, and its oldest logs go first."""

import json
import zlib
from collections.abc import Sequence
from sqlite3 import Connection

from arena.model.results import Printed

BYTES_FOR_EACH_BOT = 1024 * 1024
_ROW_BYTES = 64  # roughly what a row and its index entry take, however short the log


def add(database: Connection, bot: str, row: int, log: Sequence[Printed]) -> None:
    packed = zlib.compress(json.dumps(log, separators=(",", ":")).encode(), 1)
    database.execute("INSERT INTO logs VALUES (?, ?, ?)", (bot, row, packed))
    total, dropped_to = _totals(database, bot)
    total += len(packed) + _ROW_BYTES
    while total > BYTES_FOR_EACH_BOT:
        query = "SELECT row, length(log) FROM logs WHERE bot = ? ORDER BY row LIMIT 1"
        dropped_to, size = database.execute(query, (bot,)).fetchone()
        database.execute("DELETE FROM logs WHERE bot = ? AND row = ?", (bot, dropped_to))
        total -= size + _ROW_BYTES
    database.execute("REPLACE INTO log_totals VALUES (?, ?, ?)", (bot, total, dropped_to))


def read(database: Connection, bot: str, row: int) -> list[Printed] | None:
    query = "SELECT log FROM logs WHERE bot = ? AND row = ?"
    if found := database.execute(query, (bot, row)).fetchone():
        return [Printed(*part) for part in json.loads(zlib.decompress(found[0]))]
    return None if row <= _totals(database, bot)[1] else []


def _totals(database: Connection, bot: str) -> tuple[int, int]:
    query = "SELECT bytes, dropped_to FROM log_totals WHERE bot = ?"
    return database.execute(query, (bot,)).fetchone() or (0, 0)
