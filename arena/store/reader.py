"""Reading a tournament, also while it is being played."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, permutations
from pathlib import Path
from typing import Any, Literal, Self

from arena.model.errors import InputError, WorkError
from arena.model.fixture import Fixture
from arena.model.results import Printed, Result, Tally
from arena.model.settings import LeftOut
from arena.store import logs, schema
from arena.store.connection import damaged, explained, for_reading, is_damage, no_tournament
from arena.store.folder import is_locked
from arena.store.rows import VOID, DuelTerms, Ruling, Run, StoredEntrant, StoredMatch, Tournament
from referee.record import InvalidRecord, Reason, Record

_COUNTS = "set_aside IS NULL AND rated"
_SCHEDULE_ORDER = "stage, round, game, position, id"
_ORDERS = {"schedule": _SCHEDULE_ORDER, "oldest": "row", "latest": "row DESC"}
_STANDINGS = ("NOT NULL", "NULL")  # of `set_aside`; each has its own index of ids
_FORFEITED = "instr(reasons, '\"')"  # spelt as in the index `matches_forfeited`
_MATCH = "row, id, game, stage, round, bots, ranks, reasons, rated, set_aside, versions, stored_at"


class Store:
    """A results folder's database. Use it as a context manager."""

    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder = folder
        self._db = database

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Open for reading. An older format is migrated in a copy, and the file left as it is."""
        path = folder / schema.DATABASE
        if not path.is_file():
            raise no_tournament(folder)
        with explained(path, "read"):
            store = cls(folder, for_reading(path))
            is_new = store.is_new
        if is_new:
            store.close()
            raise no_tournament(folder)
        return store

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.close()
        if isinstance(error, sqlite3.Error):
            if is_damage(error):
                raise damaged(self.folder / schema.DATABASE, error) from error
            raise WorkError(
                f"{self.folder / schema.DATABASE}: {error}. What was stored before is kept: "
                "mend the cause and run the same command again"
            ) from error

    @property
    def is_new(self) -> bool:
        return self._db.execute("SELECT 1 FROM tournament").fetchone() is None

    @property
    def is_ladder(self) -> bool:
        """Also before its first run, once somebody is invited."""
        query = "SELECT 1 FROM ladder UNION ALL SELECT 1 FROM ladder_keys"
        return self._db.execute(query).fetchone() is not None

    @property
    def tournament(self) -> Tournament:
        (settings,) = self._db.execute("SELECT settings FROM tournament").fetchone()
        terms = json.loads(settings)
        if "kind" not in terms:  # as format 1 wrote them
            terms["kind"] = "duel" if terms["name"].startswith("Duel at ") else "tournament"
            terms["seed_was_drawn"] = terms["seed"].bit_length() > 64
        if terms.get("duel"):
            terms["duel"] = DuelTerms(*terms["duel"])
        return Tournament(**terms)

    def run(self) -> Run | None:
        """None if no run has begun since the folder had format 1."""
        row = self._db.execute("SELECT state, played, total, at FROM run").fetchone()
        if row is None:
            return None
        run = Run(*row)
        if run.state == "running" and not is_locked(self.folder):
            # Killed; or it ended just now, and has said how.
            run = Run(*self._db.execute("SELECT state, played, total, at FROM run").fetchone())
            return run._replace(state="interrupted") if run.state == "running" else run
        return run

    def entrants(self) -> list[StoredEntrant]:
        """All who ever entered, in seeding order."""
        query = "SELECT name, version, withdrawn, left_out, sandboxed FROM entrants"
        rows = self._db.execute(f"{query} ORDER BY seeding, name")
        return [StoredEntrant(name, v, why, *map(bool, flags)) for name, v, why, *flags in rows]

    def left_out(self) -> list[LeftOut]:
        """What the latest run went ahead without, and why."""
        rows = self._db.execute("SELECT value FROM left_out ORDER BY number")
        return [LeftOut(**json.loads(value)) for (value,) in rows]

    def rulings(self) -> list[Ruling]:
        """The organiser's decisions in order, with their reasons. Never for a page."""
        query = "SELECT at, kind, subject, reason FROM rulings ORDER BY number"
        return [Ruling(*row) for row in self._db.execute(query)]

    def private_reason(self, match: StoredMatch) -> str | None:
        """`match.set_aside`, with the organiser's reason if there is one. Never for a page."""
        kind, subject = "withdraw", (match.set_aside or "").removesuffix(" was withdrawn")
        if match.set_aside == VOID:
            kind, subject = "void", match.playing
        query = "SELECT reason FROM rulings WHERE kind = ? AND subject = ? ORDER BY number DESC"
        row = self._db.execute(query, (kind, subject)).fetchone() if subject else None
        return f"{match.set_aside}: {row[0]}" if row else match.set_aside

    def ruling_count(self) -> int:
        """Cheap enough for a run to ask after every commit."""
        return int(self._db.execute("SELECT max(number) FROM rulings").fetchone()[0] or 0)

    @property
    def is_frozen(self) -> bool:
        query = "SELECT kind FROM rulings WHERE kind GLOB '*freeze' ORDER BY number DESC"
        return bool(self._db.execute(query).fetchone() == ("freeze",))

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
        """The records that count, as JSON, in schedule order, with only their public notes."""
        public = self.bots_with_public_notes()
        query = f"SELECT record FROM matches JOIN records USING (row) WHERE {_COUNTS}"
        for (line,) in self._db.execute(f"{query} ORDER BY {_SCHEDULE_ORDER}"):
            if '"notes":' in line:
                record = Record.from_json(line)
                notes = tuple(note for note in record.notes if record.bots[note.seat] in public)
                line = replace(record, notes=notes).to_json()
            yield line

    def bots_with_public_notes(self) -> set[str]:
        """A stranger's notes would show its rivals how it thinks. On a ladder, they play on."""
        tournament = self.tournament
        if tournament.kind == "ladder":
            return set()
        return {e.name for e in self.entrants() if tournament.publish_notes or not e.sandboxed}

    def matches(
        self,
        *,
        game: str | None = None,
        bot: str | None = None,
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
        `after` are rows.
        """
        values = {"game": game, "bot": bot, "opponent": opponent, "before": before, "after": after}
        source, tests = "matches", ["game = :game"] if game else []
        if bot and (forfeits or not opponent):
            source = "seats CROSS JOIN matches USING (row)"
            tests.append("bot = :bot AND reason IS NOT NULL" if forfeits else "bot = :bot")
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
        where, by = " AND ".join(tests) or "1", _ORDERS[order]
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
        for row in self._db.execute(f"SELECT {_MATCH} FROM matches WHERE {where}", values):
            bots, ranks, reasons, versions = map(_by_seat, (*row[5:8], row[10]))
            number, match, game, stage, round_, _, _, _, rated, aside, _, at = row
            outcome = bots, ranks, reasons, bool(rated), aside, versions, at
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
        return int(self._db.execute("SELECT count(*) FROM matches").fetchone()[0])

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

    def time_used(self, bot: str) -> dict[str, tuple[int, float]]:
        """By game, the bot's decisions and the milliseconds that they took together."""
        query = "SELECT game, decisions, total_ms FROM time_used WHERE bot = ? AND decisions"
        return {game: (count, total) for game, count, total in self._db.execute(query, (bot,))}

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

    def voids_to_replay(self) -> int:
        """How many voided matches have no playing that counts."""
        query = (
            "SELECT count(DISTINCT id) FROM matches AS voided WHERE set_aside = ? AND NOT EXISTS"
            " (SELECT 1 FROM matches WHERE id = voided.id AND set_aside IS NULL)"
        )
        return int(self._db.execute(query, (VOID,)).fetchone()[0])

    def forfeit_count(self, bot: str) -> int:
        """How many stored matches it forfeited, whether or not they count."""
        query = "SELECT count(*) FROM seats WHERE bot = ? AND reason IS NOT NULL"
        return int(self._db.execute(query, (bot,)).fetchone()[0])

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
            return Record.from_json(row[0] if row else "")
        except InvalidRecord:
            raise damaged(self.folder / schema.DATABASE, f"{match.id} has no record") from None

    def log(self, match: StoredMatch, bot: str) -> list[Printed] | None:
        """What the bot printed in the match. None if that may have been dropped to make room."""
        return logs.read(self._db, bot, match.row)

    def output(self, match: StoredMatch) -> dict[int, str]:
        """By seat, the end of what a bot that failed had printed."""
        query = "SELECT seat, text FROM outputs WHERE row = ?"
        return dict(self._db.execute(query, (match.row,)))

    def back_up(self, path: Path) -> None:
        """Write the database as it is at one moment to a new file."""
        with explained(path, "write"), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def ranks(self, fixture: Fixture) -> tuple[int, ...] | None:
        """How a fixture ended: None if it is still to play, all equal if it is unrated."""
        query = "SELECT ranks, rated FROM matches WHERE id = ? AND set_aside IS NULL"
        row = self._db.execute(query, (fixture.id,)).fetchone()
        if row is None:
            return None
        return _by_seat(row[0]) if row[1] else (1,) * len(fixture.bots)

    def drawn(self, game: str, stage: int) -> Any:
        """What the pairing remembered of this stage, or None."""
        query = "SELECT value FROM draws WHERE game = ? AND stage = ?"
        row = self._db.execute(query, (game, stage)).fetchone()
        return None if row is None else json.loads(row[0])


@lru_cache(maxsize=4096)
def json_list(by_seat: tuple[object, ...]) -> str:
    """A tuple as the columns `bots`, `ranks` and `reasons` spell it."""
    return json.dumps(by_seat, separators=(",", ":"))


@lru_cache(maxsize=4096)
def _by_seat(text: str) -> tuple[Any, ...]:
    return tuple(json.loads(text))


def _result(game: str, bots: str, ranks: str, reasons: str) -> Result:
    return Result(game, _by_seat(bots), _by_seat(ranks), tuple(map(bool, _by_seat(reasons))))
