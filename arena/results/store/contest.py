"""Opening the store, and reading all but its matches: the terms, the entrants and the rulings."""

import json
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from arena.model.errors import InputError, WorkError
from arena.model.kind import TOURNAMENT, Kind, kind_named
from arena.model.settings import LeftOut
from arena.results.store import schema
from arena.results.store.audience import PUBLIC, Absences, Audience
from arena.results.store.connection import damaged, explained, for_reading, is_damage, no_tournament
from arena.results.store.folder import is_locked
from arena.results.store.rows import (
    VOID,
    DuelTerms,
    Ruling,
    Run,
    StoredEntrant,
    StoredMatch,
    Tournament,
    duel_name,
)
from referee.options import suggest


class StoredContest:
    """The part of `Store` that is about the contest as a whole.

    Each method leaves out what `audience` may not see, so that no caller has to.
    """

    def __init__(self, folder: Path, database: sqlite3.Connection, audience: Audience) -> None:
        self.folder = folder
        self.audience = audience
        self._db = database

    @classmethod
    def open(cls, folder: Path, audience: Audience = PUBLIC) -> Self:
        """Open for reading. An older format is migrated in a copy, and the file left as it is."""
        path = folder / schema.DATABASE
        if not path.is_file():
            raise no_tournament(folder)
        with explained(path, "read"):
            store = cls(folder, for_reading(path), audience)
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
        """Whether it has no terms yet. It may have a kind all the same."""
        query = "SELECT 1 FROM tournament WHERE json_type(settings, '$.games') IS NOT NULL"
        return self._db.execute(query).fetchone() is None

    @property
    def identity(self) -> str:
        """It changes when `--fresh` starts another contest in the folder."""
        return str(self._db.execute("SELECT value FROM identity").fetchone()[0])

    @property
    def kind(self) -> Kind:
        query = "SELECT json_extract(settings, '$.kind') FROM tournament"
        return next((kind_named(name) for (name,) in self._db.execute(query)), TOURNAMENT)

    @classmethod
    def kind_in(cls, folder: Path) -> Kind:
        """A folder that is empty or can't be read counts as a tournament's."""
        if (path := folder / schema.DATABASE).is_file():
            with suppress(InputError), cls(folder, for_reading(path), PUBLIC) as store:
                return store.kind
        return TOURNAMENT

    @property
    def tournament(self) -> Tournament:
        if (row := self._db.execute("SELECT settings FROM tournament").fetchone()) is None:
            raise no_tournament(self.folder)  # a run has just forgotten one that had no match
        terms = json.loads(row[0])
        if terms.get("duel"):
            terms["duel"] = DuelTerms(*terms["duel"])
        whole = Tournament(**terms)
        if self.audience.is_organiser:
            return whole
        hidden = self._hidden() if whole.anchor or whole.baselines or whole.duel else {}
        return replace(
            whole,
            seed=0,
            name=duel_name(whole.games[0], self.seeding()) if whole.duel and hidden else whole.name,
            anchor=None if whole.anchor in hidden else whole.anchor,
            baselines={bot: of for bot, of in whole.baselines.items() if bot not in hidden},
        )

    def published_seeds(self) -> list[int]:
        """The drawn seeds that served, oldest first, once the results are final.

        Any sooner, they would foretell the rivals' random choices.
        """
        (settings,) = self._db.execute("SELECT settings FROM tournament").fetchone()
        terms, run = json.loads(settings), self.run()
        is_final = self.is_frozen and run and run.state == "finished"
        if self.kind.is_endless or not (is_final and terms.get("seed_was_drawn")):
            return []
        query = (
            "SELECT DISTINCT (SELECT seed FROM published_seeds WHERE last_row >= row"
            " ORDER BY last_row, rowid) FROM matches WHERE set_aside IS NULL ORDER BY row"
        )
        return [int(seed or terms["seed"]) for (seed,) in self._db.execute(query)]

    def seed_of(self, match: StoredMatch) -> int:
        """The seed that it was played under. For the organiser."""
        query = "SELECT seed FROM published_seeds WHERE last_row >= ? ORDER BY last_row, rowid"
        row = self._db.execute(query, (match.row,)).fetchone()
        return int(row[0]) if row else self.tournament.seed

    def run(self) -> Run | None:
        """What the latest run said of itself, if there was one. `status_of` is what is true."""
        row = self._db.execute("SELECT state, played, total, at FROM run").fetchone()
        if row is None:
            return None
        run = Run(*row)
        if run.state == "running" and not is_locked(self.folder):
            # Killed; or it ended just now, and has said how.
            run = Run(*self._db.execute("SELECT state, played, total, at FROM run").fetchone())
            return run._replace(state="interrupted") if run.state == "running" else run
        return run

    def match_counts(self) -> tuple[int, int, int]:
        """How many matches stand, how many are set aside, and how many that stand are unrated."""
        stored, set_aside, unrated = self._db.execute(
            "SELECT (SELECT coalesce(max(row), 0) FROM matches),"  # no match is ever deleted
            " (SELECT count(*) FROM matches WHERE set_aside IS NOT NULL),"
            " (SELECT count(*) FROM matches WHERE NOT rated AND set_aside IS NULL)"
        ).fetchone()
        return stored - set_aside, set_aside, unrated

    def seatings(self, game: str, rounds: int | None) -> dict[tuple[str, ...], int]:
        """How many matches each seating has that stand, in the first `rounds` or in all."""
        query = (
            "SELECT bots, count(*) FROM matches WHERE game = ? AND set_aside IS NULL"
            " AND round <= coalesce(?, round) GROUP BY +bots"
        )
        return {tuple(json.loads(bots)): n for bots, n in self._db.execute(query, (game, rounds))}

    def entrants(self) -> list[StoredEntrant]:
        """All who ever entered, in seeding order."""
        query = "SELECT name, version, withdrawn, left_out, is_own FROM entrants"
        rows, hidden = self._db.execute(f"{query} ORDER BY seeding, name"), self._hidden()
        return [
            StoredEntrant(name, version, why, *map(bool, flags))
            for name, version, why, *flags in rows
            if name not in hidden
        ]

    def seeding(self) -> list[str]:
        """The names of all who ever entered, in order. A hidden entrant has a number."""
        rows = self._db.execute("SELECT name FROM entrants ORDER BY seeding, name")
        return list(_unnamed([name for (name,) in rows], self._hidden()))

    def entrant(self, name: str) -> StoredEntrant:
        entrants = {entrant.name: entrant for entrant in self.entrants()}
        if name not in entrants:
            raise InputError(f"{self.folder} has no entrant {name!r}; {suggest(name, entrants)}")
        return entrants[name]

    def _hidden(self) -> dict[str, int]:
        """By name, the row of each stranger who is withdrawn, or left out and has no result."""
        if self.audience.is_organiser:
            return {}
        query = (
            "SELECT name, rowid FROM entrants WHERE NOT is_own AND name IS NOT ?"
            " AND (withdrawn IS NOT NULL OR left_out AND NOT EXISTS (SELECT 1"
            " FROM seats JOIN matches USING (row) WHERE bot = name AND set_aside IS NULL))"
        )
        return dict(self._db.execute(query, (self.audience.entrant,)))

    def _quoted(self, is_published: bool = False) -> set[str]:
        """The bots whose words the audience may read. An entrant gets its own alone."""
        rows = self._db.execute("SELECT name, is_own FROM entrants")
        if self.audience == PUBLIC:
            return {name for name, is_own in rows if is_own or is_published}
        return {name for name, _ in rows if self.audience.owns(name)}

    def left_out(self) -> list[LeftOut]:
        """What the latest run went ahead without, and why."""
        rows = self._db.execute("SELECT value FROM left_out ORDER BY number")
        every, quoted = [LeftOut(**json.loads(value)) for (value,) in rows], self._quoted()
        return [one for one in every if self.audience.owns(one.name) or one.name in quoted]

    def absences(self) -> Absences:
        kinds = [
            json.loads(one)["kind"] for (one,) in self._db.execute("SELECT value FROM left_out")
        ]
        (withdrawn,) = self._db.execute("SELECT count(withdrawn) FROM entrants").fetchone()
        return Absences(len(kinds) - kinds.count("missing"), kinds.count("missing"), withdrawn)

    def rulings(self) -> list[Ruling]:
        """The organiser's decisions in order, with their reasons. Others see only the freezes."""
        query = "SELECT at, kind, subject, reason FROM rulings WHERE ? OR kind GLOB '*freeze'"
        rows = self._db.execute(f"{query} ORDER BY number", (self.audience.is_organiser,))
        return [Ruling(*row) for row in rows]

    def why_set_aside(self, match: StoredMatch) -> str | None:
        """`match.set_aside`, and for the organiser the reason that was given."""
        kind, subject = "withdraw", (match.set_aside or "").removesuffix(" was withdrawn")
        if match.set_aside == VOID:
            kind, subject = "void", match.playing
        query = "SELECT reason FROM rulings WHERE kind = ? AND subject = ? ORDER BY number DESC"
        row = self._db.execute(query, (kind, subject)).fetchone() if subject else None
        return (
            f"{match.set_aside}: {row[0]}"
            if row and self.audience.is_organiser
            else match.set_aside
        )

    def erased(self) -> set[str]:
        """The entrants whose files were erased, by the names that their matches have now."""
        query = "SELECT subject FROM rulings WHERE kind = 'erase'"
        return {name for (name,) in self._db.execute(query)}

    def ruling_count(self) -> int:
        """Cheap enough for a run to ask after every commit."""
        return int(self._db.execute("SELECT max(number) FROM rulings").fetchone()[0] or 0)

    @property
    def is_frozen(self) -> bool:
        query = "SELECT kind FROM rulings WHERE kind GLOB '*freeze' ORDER BY number DESC"
        return bool(self._db.execute(query).fetchone() == ("freeze",))

    def back_up(self, path: Path) -> None:
        """Write the database as it is at one moment to a new file."""
        with explained(path, "write"), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def drawn(self, game: str, stage: int) -> Any:
        """What the pairing remembered of this stage, or None. A hidden entrant has a number."""
        query = "SELECT value FROM draws WHERE game = ? AND stage = ?"
        row = self._db.execute(query, (game, stage)).fetchone()
        return None if row is None else _unnamed(json.loads(row[0]), self._hidden())


def _unnamed(draw: Any, hidden: dict[str, int]) -> Any:
    if isinstance(draw, dict):
        return {key: _unnamed(value, hidden) for key, value in draw.items()}
    if isinstance(draw, list):
        return [_unnamed(value, hidden) for value in draw]
    return f"(entrant {hidden[draw]})" if draw in hidden else draw
