"""All the pages' SQL. What a page asks for comes from an index or a running total."""

import json
from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from arena.store import Store, StoredMatch
from arena.store.writer import json_list
from referee.record import Reason

PAGE = 25

_LAST_ROW = 2**63 - 1
# Spelt as in the index `matches_forfeited`.
_FORFEITED = "instr(reasons, '\"')"


class Filter(NamedTuple):
    """Which matches to list. An empty field lets all through."""

    game: str = ""
    bot: str = ""
    opponent: str = ""
    forfeits: bool = False
    """Only matches with a forfeit: by `bot`, if one is named."""


class Page(NamedTuple):
    matches: list[StoredMatch]
    """The latest first."""
    has_older: bool
    has_newer: bool


class SeatTotal(NamedTuple):
    """How often a bot had one outcome in one seat."""

    bot: str
    game: str
    seat: int
    outcome: str
    reason: Reason | None
    matches: int


class Stamp(NamedTuple):
    """Changes whenever the standings may have."""

    results: object
    field: object
    """The settings and the entrants."""


def stamp(store: Store) -> Stamp:
    counts = store.database.execute(
        "SELECT (SELECT row || ' ' || stored_at FROM matches ORDER BY row DESC LIMIT 1),"
        " (SELECT count(*) FROM matches WHERE set_aside IS NOT NULL),"
        " (SELECT count(*) FROM draws)"
    ).fetchone()
    return Stamp(counts, (store.tournament, store.entrants()))


def seat_totals(store: Store) -> Iterator[SeatTotal]:
    rows = store.database.execute("SELECT game, bots, ranks, reasons, matches FROM tallies")
    for game, *lists, matches in rows.fetchall():
        bots, ranks, reasons = map(json.loads, lists)
        for seat, bot in enumerate(bots):
            best = "wins" if ranks.count(1) == 1 else "draws"
            outcome = best if ranks[seat] == 1 else "losses"
            yield SeatTotal(bot, game, seat, outcome, reasons[seat], matches)


def time_used(store: Store, bot: str) -> dict[str, tuple[int, float]]:
    """By game, the bot's decisions and the milliseconds that they took together."""
    query = "SELECT game, decisions, total_ms FROM time_used WHERE bot = ? AND decisions"
    return {game: (count, total) for game, count, total in store.database.execute(query, (bot,))}


def page(
    store: Store,
    wanted: Filter,
    *,
    before: int | None = None,
    after: int | None = None,
    size: int = PAGE,
) -> Page:
    """The matches next to a row. Unlike a page number, a row stays put as matches come in."""
    if after is not None:
        newer = _rows(store, wanted, "row > :edge ORDER BY row", after, size + 1)
        if len(newer) > size:
            return Page(_matches(store, newer[:size]), has_older=True, has_newer=True)
    edge = _LAST_ROW if before is None else before
    rows = _rows(store, wanted, "row < :edge ORDER BY row DESC", edge, size + 1)
    return Page(_matches(store, rows[:size]), len(rows) > size, has_newer=before is not None)


def playing(store: Store, match: str, row: int | None = None) -> StoredMatch | None:
    """The playing of a match in `row`; else the one that counts, or the latest set aside."""
    if row is not None:
        return next(store.matches("row = ? AND id = ?", (row, match)), None)
    for standing in ("set_aside IS NULL", "set_aside IS NOT NULL"):
        for found in store.matches(f"id = ? AND {standing}", (match,), "row DESC LIMIT 1"):
            return found
    return None


def sample(store: Store, size: int) -> list[StoredMatch]:
    """Matches for a report, in which no seating has a second until all have a first."""
    query = (
        "SELECT row FROM matches ORDER BY set_aside IS NOT NULL, row_number() OVER"
        " (PARTITION BY game, bots, reasons, set_aside IS NULL ORDER BY row DESC), id LIMIT ?"
    )
    rows = [row for (row,) in store.database.execute(query, (size,))]
    by_row = {match.row: match for match in _matches(store, rows)}
    return [by_row[row] for row in rows]


def total(store: Store) -> int:
    """How many matches are stored, whether or not they count."""
    return int(store.database.execute("SELECT count(*) FROM matches").fetchone()[0])


def _matches(store: Store, rows: list[int]) -> list[StoredMatch]:
    where = "row IN (SELECT value FROM json_each(?))"
    return list(store.matches(where, (json.dumps(rows),), "row DESC"))


def _rows(store: Store, wanted: Filter, walk: str, edge: int, most: int) -> list[int]:
    values = wanted._asdict() | {"edge": edge, "most": most}
    source, tests = "matches", ["game = :game"] if wanted.game else []
    if wanted.bot and (wanted.forfeits or not wanted.opponent):
        source = "seats CROSS JOIN matches USING (row)"
        tests.append("bot = :bot AND reason IS NOT NULL" if wanted.forfeits else "bot = :bot")
        if wanted.opponent:
            tests.append(":opponent IN (SELECT value FROM json_each(bots))")
    elif wanted.bot:
        source = "matches INDEXED BY matches_by_seating"
        tests = ["bots IN (SELECT value FROM json_each(:seatings))"]
        tests.append("game IN (SELECT value FROM json_each(:games))")
        values["seatings"] = json.dumps(_seatings(store, wanted.bot, wanted.opponent))
        values["games"] = json.dumps([wanted.game] if wanted.game else store.tournament.games)
    elif wanted.forfeits:
        # The plus keeps SQLite from walking a whole game in search of its forfeits.
        tests = [_FORFEITED, *(f"+{test}" for test in tests)]
    query = f"SELECT row FROM {source} WHERE {' AND '.join([*tests, walk])} LIMIT :most"
    return [row for (row,) in store.database.execute(query, values)]


def _seatings(store: Store, bot: str, opponent: str) -> list[str]:
    """Every way to seat two bots in the tournament's games, as the column `bots` spells it."""
    names = [entrant.name for entrant in store.entrants() if entrant.name not in (bot, opponent)]
    query = "SELECT json_array_length(bots) FROM matches WHERE game = ? LIMIT 1"
    sizes = {n for game in store.tournament.games for (n,) in store.database.execute(query, [game])}
    return [
        json_list(seating)
        for seats in sizes
        for others in combinations(names, seats - 2)
        for seating in permutations((bot, opponent, *others))
    ]
