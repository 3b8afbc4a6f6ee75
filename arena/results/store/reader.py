"""Reading a contest's matches, also while it is being played."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, permutations
from typing import Any, Literal

from arena.model.errors import InputError
from arena.model.fixture import Fixture
from arena.model.results import Printed, Result, Tally
from arena.results.store import logs, schema
from arena.results.store.audience import Audience, redacted
from arena.results.store.connection import damaged
from arena.results.store.contest import StoredContest
from arena.results.store.rows import StoredMatch
from referee.record import Forfeit, InvalidRecord, Reason, Record

_COUNTS = "set_aside IS NULL AND rated"
_SCHEDULE_ORDER = "stage, round, game, position, id"
_ORDERS = {"schedule": _SCHEDULE_ORDER, "oldest": "row", "latest": "row DESC"}
_STANDINGS = ("NOT NULL", "NULL")  # of `set_aside`; each has its own index of ids
_FORFEITED = "instr(reasons, '\"')"  # spelt as in the index `matches_forfeited`
_PLAYED_VERSION = "json_extract(versions, '$[' || seat || ']') = :version"
_MATCH = (
    "row, id, game, stage, round, bots, ranks, reasons, rated, set_aside, versions, stored_at,"
    " fingerprint"
)


class Store(StoredContest):
    """A results folder's database. Use it as a context manager."""

    def seen_by(self, audience: Audience) -> "Store":
        """The same open store, for another audience."""
        return Store(self.folder, self._db, audience)

    def tallies(self) -> list[Tally]:
        """The matches that count, grouped by result."""
        totals: dict[Result, tuple[int, int]] = {}
        for *columns, matches, distinct in self._db.execute("SELECT * FROM tallies"):
            result = _result(*columns)
            before = totals.get(result, (0, 0))
            totals[result] = before[0] + matches, before[1] + distinct
        return [Tally(result, *counts) for result, counts in totals.items()]

    def results(self) -> Iterator[Result]:
        """The matches that count, in schedule order."""
        query = f"SELECT game, bots, ranks, reasons FROM matches WHERE {_COUNTS}"
        for row in self._db.execute(f"{query} ORDER BY {_SCHEDULE_ORDER}"):
            yield _result(*row)

    def exported(self) -> Iterator[str]:
        """The records that count, as JSON, in schedule order."""
        quoted = self._errors_and_notes()
        query = f"SELECT record FROM matches JOIN records USING (row) WHERE {_COUNTS}"
        for (line,) in self._db.execute(f"{query} ORDER BY {_SCHEDULE_ORDER}"):
            has_words = '"notes":' in line or '"detail":' in line
            yield redacted(Record.from_json(line), *quoted).to_json() if has_words else line

    def forfeits_by(
        self, bot: str, most: int, game: str | None = None, version: str | None = None
    ) -> list[tuple[StoredMatch, Forfeit]]:
        """Its latest forfeits, whether or not they count."""
        return [
            (match, forfeit)
            for match in self.matches(
                game=game, bot=bot, version=version, forfeits=True, order="latest", limit=most
            )
            for forfeit in self.record(match).forfeits
            if match.bots[forfeit.seat] == bot
        ]

    def _errors_and_notes(self) -> tuple[set[str], set[str]]:
        """The bots whose error texts the audience may read, and those whose notes it may."""
        tournament = self.tournament
        return self._quoted(tournament.publish_errors), self._quoted(tournament.publish_notes)

    def _is_seen(self) -> str:
        """SQL for whether a row of `matches` seats no hidden entrant."""
        if not (rows := ", ".join(map(str, self._hidden().values()))):
            return "1"
        names = f"SELECT name FROM entrants WHERE rowid IN ({rows})"
        seated = f"SELECT 1 FROM json_each(bots) WHERE value IN ({names})"
        return f"(set_aside IS NULL OR NOT EXISTS ({seated}))"

    def matches(
        self,
        *,
        game: str | None = None,
        bot: str | None = None,
        version: str | None = None,
        opponent: str | None = None,
        forfeits: bool = False,
        set_aside: bool | None = None,
        before: int | None = None,
        after: int | None = None,
        order: Literal["schedule", "oldest", "latest"] = "schedule",
        limit: int = -1,
    ) -> Iterator[StoredMatch]:
        """The stored matches that pass every filter given. Each filter has an index to use.

        `forfeits` are those of `bot`, if one is named, and otherwise anybody's. `before` and
        `after` are rows. `version` is that of `bot`, and does not go with `opponent`.
        """
        values = {"game": game, "bot": bot, "opponent": opponent, "before": before, "after": after}
        source, tests = "matches", ["game = :game"] if game else []
        if bot and (forfeits or not opponent):
            source = "seats CROSS JOIN matches USING (row)"
            tests.append("bot = :bot AND reason IS NOT NULL" if forfeits else "bot = :bot")
            if version is not None:
                tests.append(_PLAYED_VERSION)
                values["version"] = version
            if opponent:
                tests.append(":opponent IN (SELECT value FROM json_each(bots))")
        elif bot and opponent:
            source = "matches INDEXED BY matches_by_seating"
            tests = [f"{key} IN (SELECT value FROM json_each(:{key}))" for key in ("bots", "game")]
            values["bots"] = json.dumps(self._seatings(bot, opponent))
            values["game"] = json.dumps([game] if game else self.tournament.games)
        elif opponent:
            source = "seats CROSS JOIN matches USING (row)"
            tests += ["bot = :opponent", *[_FORFEITED] * forfeits]
        elif forfeits:
            # The plus keeps SQLite from walking a whole game in search of its forfeits.
            tests = [_FORFEITED, *(f"+{test}" for test in tests)]
        if set_aside is not None:
            tests.append("set_aside IS NOT NULL" if set_aside else "set_aside IS NULL")
        tests += ["row < :before"] * (before is not None) + ["row > :after"] * (after is not None)
        where, by = " AND ".join([*tests, self._is_seen()]), _ORDERS[order]
        rows = f"SELECT row FROM {source} WHERE {where} ORDER BY {by} LIMIT {limit:d}"
        return self._matches(f"row IN ({rows}) ORDER BY {by}", values)

    def _seatings(self, bot: str, opponent: str) -> list[str]:
        """Every way to seat two bots in the tournament's games, as the column `bots` spells it."""
        names = [entrant.name for entrant in self.entrants() if entrant.name not in (bot, opponent)]
        query = "SELECT json_array_length(bots) FROM matches WHERE game = ? LIMIT 1"
        sizes = {n for game in self.tournament.games for (n,) in self._db.execute(query, [game])}
        return [
            json_list(seating)
            for seats in sizes
            for others in combinations(names, seats - 2)
            for seating in permutations((bot, opponent, *others))
        ]

    def _matches(self, where: str, values: Any) -> Iterator[StoredMatch]:
        query = f"SELECT {_MATCH} FROM matches WHERE {self._is_seen()} AND {where}"
        for row in self._db.execute(query, values):
            bots, ranks, reasons, versions = map(_by_seat, (*row[5:8], row[10]))
            number, match, game, stage, round_, _, _, _, rated, aside, _, at, moves = row
            outcome = bots, ranks, reasons, bool(rated), aside, versions, at, moves
            yield StoredMatch(number, match, game, stage, round_, *outcome)

    def playings(self, match: str) -> list[StoredMatch]:
        """Every playing of the match with this id: those set aside, then the one that counts."""
        wheres = (f"id = ? AND set_aside IS {standing} ORDER BY row" for standing in _STANDINGS)
        return [playing for where in wheres for playing in self._matches(where, [match])]

    def sample(self, size: int) -> list[StoredMatch]:
        """Matches for a report, in which no seating has a second until all have a first."""
        order = (
            "set_aside IS NOT NULL, row_number() OVER"
            " (PARTITION BY game, bots, reasons, set_aside IS NULL ORDER BY row DESC), id"
        )
        return list(self._matches(f"1 ORDER BY {order} LIMIT ?", [size]))

    def total(self) -> int:
        """How many matches are stored, whether or not they count."""
        query = f"SELECT count(*) FROM matches WHERE {self._is_seen()}"
        return int(self._db.execute(query).fetchone()[0])

    def revision(self) -> object:
        """Changes whenever a match or a draw does, or the organiser rules."""
        return self._db.execute(
            "SELECT (SELECT row || ' ' || stored_at FROM matches ORDER BY row DESC LIMIT 1),"
            " (SELECT count(*) FROM matches WHERE set_aside IS NOT NULL),"
            " (SELECT count(*) FROM draws), (SELECT max(number) FROM rulings)"
        ).fetchone()

    def seat_totals(self) -> Iterator[tuple[str, str, int, str, Reason | None, int]]:
        """Bot, game, seat, outcome and reason for a forfeit, with how many matches had them."""
        for game, *lists, matches, _ in self._db.execute("SELECT * FROM tallies").fetchall():
            bots, ranks, reasons = map(_by_seat, lists)
            best = "wins" if ranks.count(1) == 1 else "draws"
            for seat, bot in enumerate(bots):
                outcome = best if ranks[seat] == 1 else "losses"
                yield bot, game, seat, outcome, reasons[seat], matches

    def time_used(self, bot: str, version: str | None = None) -> dict[str, tuple[int, float]]:
        """By game, the bot's decisions and the milliseconds that they took together."""
        query = "SELECT game, decisions, total_ms FROM time_used WHERE bot = :bot AND decisions"
        if version is not None:
            query = (
                "SELECT game, sum(decisions), sum(total_ms)"
                " FROM seats CROSS JOIN matches USING (row)"
                f" WHERE bot = :bot AND decisions AND {_COUNTS} AND {_PLAYED_VERSION} GROUP BY game"
            )
        rows = self._db.execute(query, {"bot": bot, "version": version})
        return {game: (count, total) for game, count, total in rows}

    def last_round(self, game: str) -> int:
        """The latest round of this game that has a match which is not set aside, or 0."""
        query = "SELECT max(round) FROM matches WHERE game = ? AND set_aside IS NULL"
        return int(self._db.execute(query, (game,)).fetchone()[0] or 0)

    def forfeits(self) -> Iterator[tuple[str, Reason, int, StoredMatch]]:
        """Each bot's forfeits for each reason: how many, and the first of them."""
        query = (
            "SELECT bot, reason, count(*), min(row) FROM seats JOIN matches USING (row)"
            " WHERE reason IS NOT NULL AND set_aside IS NULL GROUP BY bot, reason"
        )
        for bot, reason, matches, row in self._db.execute(query).fetchall():
            yield bot, reason, matches, next(self._matches("row = ?", [row]))

    def forfeit_count(self, bot: str, version: str | None = None) -> int:
        """How many stored matches it forfeited, whether or not they count."""
        query = (
            "SELECT count(*) FROM seats CROSS JOIN matches USING (row) WHERE bot = :bot"
            f" AND reason IS NOT NULL AND (:version IS NULL OR {_PLAYED_VERSION})"
        )
        return int(self._db.execute(query, {"bot": bot, "version": version}).fetchone()[0])

    def find(self, match: str) -> StoredMatch:
        """The match whose id is or begins with `match`: the playing that counts, or the latest.

        `ID-ROW` names one playing.
        """
        start, dash, row = match.strip().lower().partition("-")
        found: dict[str, StoredMatch] = {}
        if start.isascii() and start.isalnum():
            for standing in _STANDINGS:
                where = f"id >= ? AND id < ? AND set_aside IS {standing} ORDER BY id, row LIMIT 100"
                for stored in self._matches(where, (start, start + "~")):
                    if not dash or row == str(stored.row):
                        found[stored.id] = stored
        if not found:
            raise InputError(f"{self.folder} has no match {match!r}; `arena show` lists them")
        if len(found) > 1:
            raise InputError(f"several matches' ids begin with {match!r}; give more of it")
        return found.popitem()[1]

    def record(self, match: StoredMatch) -> Record:
        query = "SELECT record FROM records WHERE row = ?"
        row = self._db.execute(query, (match.row,)).fetchone()
        try:
            record = Record.from_json(row[0] if row else "")
        except InvalidRecord:
            raise damaged(self.folder / schema.DATABASE, f"{match.id} has no record") from None
        if self.audience.is_organiser or not (record.forfeits or record.notes):
            return record
        return redacted(record, *self._errors_and_notes())

    def log(self, match: StoredMatch, bot: str) -> list[Printed] | None:
        """What the bot printed in the match. None if that may have been dropped to make room."""
        return logs.read(self._db, bot, match.row) if bot in self._quoted() else None

    def output(self, match: StoredMatch) -> dict[int, str]:
        """By seat, the end of what a bot that failed had printed."""
        query = "SELECT seat, text FROM outputs WHERE row = ?"
        rows, quoted = self._db.execute(query, (match.row,)), self._quoted()
        return {seat: text for seat, text in rows if match.bots[seat] in quoted}

    def ranks(self, fixture: Fixture) -> tuple[int, ...] | None:
        """How a fixture ended: None if it is still to play, all equal if it is unrated."""
        query = "SELECT ranks, rated FROM matches WHERE id = ? AND set_aside IS NULL"
        row = self._db.execute(query, (fixture.id,)).fetchone()
        if row is None:
            return None
        return _by_seat(row[0]) if row[1] else (1,) * len(fixture.bots)


@lru_cache(maxsize=4096)
def json_list(by_seat: tuple[object, ...]) -> str:
    """A tuple as the columns `bots`, `ranks` and `reasons` spell it."""
    return json.dumps(by_seat, separators=(",", ":"))


@lru_cache(maxsize=4096)
def _by_seat(text: str) -> tuple[Any, ...]:
    return tuple(json.loads(text))


def _result(game: str, bots: str, ranks: str, reasons: str) -> Result:
    return Result(game, _by_seat(bots), _by_seat(ranks), tuple(map(bool, _by_seat(reasons))))
