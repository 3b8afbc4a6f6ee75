"""Changing a tournament. No match is ever deleted."""

import json
import secrets
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple, Self

from arena.model.fixture import Fixture
from arena.model.results import Played, fingerprint
from arena.model.settings import LeftOut
from arena.model.text import utc
from arena.results.store import connection, logs, schema
from arena.results.store.audience import ORGANISER, Audience
from arena.results.store.reader import Store, json_list
from arena.results.store.rows import SEED_BITS, VOID, StoredMatch, Tournament
from referee.game import CHANCE, FORFEIT
from referee.record import Record
from referee.replay import drawn_actions

_PUBLISH_SEED = "INSERT INTO published_seeds VALUES (NULL, NULL)"
_LAST_ROW = 2**63 - 1


class Change(NamedTuple):
    """What another version of a bot or a game did to its matches."""

    set_aside: int
    restored: int


class StoreWriter(Store):
    """Each method commits before it returns, unless it is called inside `transaction`.

    A run holds the folder's lock as well. Rulings need none, so they can be made during a run.
    """

    @classmethod
    def open(cls, folder: Path, audience: Audience = ORGANISER, *, command: str = "") -> Self:
        """Open for writing, creating or migrating the database as needed.

        A product's folder opens only for a `command` that its kind lists.
        """
        store = cls(folder, connection.for_writing(folder / schema.DATABASE), audience)
        with ExitStack() as on_error:
            on_error.enter_context(store).kind.admit(command, folder)
            on_error.pop_all()
        return store

    @classmethod
    def rehearsal(cls, folder: Path, *, empty: bool) -> Self:
        """Like `open`, but on a copy that is thrown away."""
        cls.kind_in(folder).admit("", folder)
        path = folder / schema.DATABASE
        copy = connection.scratch_copy(path if path.exists() and not empty else None)
        return cls(folder, copy, ORGANISER)

    def close(self) -> None:
        connection.leave_as_one_file(self._db)
        super().close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is done inside happens whole or not at all, with no other writer between."""
        if self._db.in_transaction:
            yield
            return
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def forget_if_unplayed(self) -> None:
        """A run that ended before its first match binds the next one to nothing."""
        if self._db.execute("SELECT 1 FROM matches").fetchone() is None and not self.is_frozen:
            with self.transaction():
                self._db.execute("DELETE FROM tournament")
                self._db.execute("DELETE FROM draws")
                self._db.execute("DELETE FROM entrants WHERE withdrawn IS NULL")

    def save_tournament(self, tournament: Tournament) -> None:
        with self.transaction():
            settings = json.dumps(asdict(tournament))
            self._db.execute("REPLACE INTO tournament VALUES (1, ?)", (settings,))

    def save_run(self, state: str, played: int, total: int | None) -> None:
        # Progress is not worth waiting for the disk.
        self._db.execute("PRAGMA synchronous = NORMAL")
        try:
            with self.transaction():
                query = "REPLACE INTO run VALUES (1, ?, ?, ?, ?)"
                self._db.execute(query, (state, played, total, int(time.time())))
        finally:
            self._db.execute("PRAGMA synchronous = FULL")

    def set_left_out(self, left_out: Iterable[LeftOut]) -> None:
        with self.transaction():
            self._db.execute("DELETE FROM left_out")
            rows = [(json.dumps(asdict(one)),) for one in left_out]
            self._db.executemany("INSERT INTO left_out VALUES (NULL, ?)", rows)

    def enter(
        self,
        versions: Sequence[tuple[str, str]],
        left_out: Collection[str] = (),
        own: Collection[str] = (),
    ) -> dict[str, Change]:
        """Record each (name, version), in seeding order. Only these versions' matches count.

        `own` are the organiser's own bots. Returns what that did to each bot that changed.
        """
        with self.transaction():
            before = {entrant.name: entrant.version for entrant in self.entrants()}
            # A remote bot has no version, so it may always have changed.
            if any(v != before.get(name) or not v for name, v in versions if name not in left_out):
                self._replace_published_seed()
            aside = {}
            for seeding, (name, version) in enumerate(versions):
                if before.get(name, version) != version:
                    aside[name] = self._set_bot_aside(name, f"{name} was changed")
                self._db.execute(
                    "INSERT INTO entrants VALUES (?1, ?2, ?3, NULL, ?4, ?5) ON CONFLICT (name)"
                    " DO UPDATE SET seeding = ?2, version = ?3, left_out = ?4,"
                    " is_own = CASE WHEN ?4 THEN is_own ELSE ?5 END",
                    (name, seeding, version, name in left_out, name in own),
                )
            back = self._count_again(self.matches(set_aside=True, order="latest")) if aside else []
        return {
            name: Change(count, sum(name in match.bots for match in back))
            for name, count in aside.items()
        }

    def game_version(self, game: str, row: int = _LAST_ROW) -> tuple[str, str]:
        """The hash of the game's file and its options, as of a match's row. Empty with no file."""
        found = self._db.execute(
            "SELECT file, options FROM game_versions WHERE game = ? AND after_row < ?"
            " ORDER BY rowid DESC",
            (game, row),
        )
        file, options = found.fetchone() or ("", "")
        return file, options

    def enter_game(self, game: str, file: str, options: Mapping[str, object]) -> Change | None:
        """Record the hash of a game's file. As with a bot, only this version's matches count."""
        version = file, file and json.dumps(options, sort_keys=True)
        with self.transaction():
            if version == self.game_version(game):
                return None
            query = "INSERT INTO game_versions SELECT ?, coalesce(max(row), 0), ?, ? FROM matches"
            self._db.execute(query, (game, *version))
            # They were drawn from results that no longer count.
            self._db.execute("DELETE FROM draws WHERE game = ?", (game,))
            counted = list(self.matches(game=game, set_aside=False))
            self.set_aside(counted, f"{game} was changed", stays=False)
            back = self._count_again(self.matches(game=game, set_aside=True, order="latest"))
        return Change(len(counted), len(back)) if counted or back else None

    def _replace_published_seed(self) -> None:
        """A bot that was written with the seed in hand could foresee its rivals' random choices."""
        if self.is_new or not (tournament := self.tournament).seed_was_drawn:
            return
        query = (
            "UPDATE published_seeds SET seed = ?,"
            " last_row = (SELECT coalesce(max(row), 0) FROM matches) WHERE seed IS NULL"
        )
        if self._db.execute(query, (str(tournament.seed),)).rowcount:
            self.save_tournament(replace(tournament, seed=secrets.randbits(SEED_BITS)))
            if self.is_frozen:
                self._db.execute(_PUBLISH_SEED)

    def withdraw(self, bot: str, reason: str) -> int:
        """Returns how many matches were set aside."""
        with self.transaction():
            self.note("withdraw", bot, reason)
            why = f"{bot} was withdrawn"
            self._db.execute("UPDATE entrants SET withdrawn = ? WHERE name = ?", (why, bot))
            return self._set_bot_aside(bot, why)

    def readmit(self, bot: str, reason: str) -> int:
        """Undo `withdraw`. Returns how many matches count again."""
        with self.transaction():
            self.note("restore", bot, reason)
            query = "UPDATE entrants SET withdrawn = NULL, left_out = 0 WHERE name = ?"
            self._db.execute(query, (bot,))
            return len(self._count_again(self.matches(bot=bot, set_aside=True, order="latest")))

    def void(self, match: StoredMatch, reason: str) -> None:
        with self.transaction():
            self.note("void", match.playing, reason)
            self.set_aside([match], VOID)

    def unvoid(self, match: StoredMatch, reason: str) -> None:
        """Undo `void`. It takes the place of its replay, unless something else keeps it aside."""
        with self.transaction():
            self.note("restore", match.playing, reason)
            why = self._obstacle(match, self._field())
            if why is None:
                self.set_aside(self.playings(match.id), "it replayed a match that was restored")
            query = "UPDATE matches SET set_aside = ?, stays_aside = 0 WHERE row = ?"
            self._db.execute(query, (why, match.row))

    def freeze(self, frozen: bool) -> None:
        with self.transaction():
            self.note("freeze" if frozen else "unfreeze", "", "")
            if frozen:
                self._db.execute(_PUBLISH_SEED)

    def set_aside(self, matches: Iterable[StoredMatch], why: str, *, stays: bool = True) -> None:
        """`why` is public. Unless they stay, they count again when a bot is changed back."""
        rows = [(why, stays, match.row) for match in matches]
        with self.transaction():
            self._db.executemany(
                "UPDATE matches SET set_aside = ?, stays_aside = ?"
                " WHERE row = ? AND set_aside IS NULL",
                rows,
            )

    def leave_out(self, bot: str) -> None:
        """It plays no more, and its matches still count."""
        self._db.execute("UPDATE entrants SET left_out = 1 WHERE name = ?", (bot,))

    def note(self, kind: str, subject: str, reason: str) -> None:
        """Adds a ruling to the list. Call it inside `transaction`."""
        query = "INSERT INTO rulings VALUES (NULL, ?, ?, ?, ?)"
        self._db.execute(query, (int(time.time()), kind, subject, reason))

    def _set_bot_aside(self, bot: str, why: str) -> int:
        return self._db.execute(
            "UPDATE matches SET set_aside = ?"
            " WHERE set_aside IS NULL AND row IN (SELECT row FROM seats WHERE bot = ?)",
            (why, bot),
        ).rowcount

    def _field(self) -> dict[str, tuple[str | None, str | None]]:
        """By name, whether it is withdrawn, and the version whose matches count; None for all."""
        all_count = self.kind.is_endless
        return {e.name: (e.withdrawn, None if all_count else e.version) for e in self.entrants()}

    def _obstacle(
        self, match: StoredMatch, field: dict[str, tuple[str | None, str | None]]
    ) -> str | None:
        """What in its game or its bots keeps a match from counting."""
        if self.game_version(match.game, match.row) != self.game_version(match.game):
            return f"{match.game} was changed"
        for bot, played in zip(match.bots, match.versions, strict=True):
            withdrawn, version = field.get(bot, (None, None))
            if withdrawn or version not in (None, played):
                return withdrawn or f"{bot} was changed"
        return None

    def _count_again(self, matches: Iterable[StoredMatch]) -> list[StoredMatch]:
        """Bring back those that only their game or bots kept aside, and no longer do."""
        field, back = self._field(), []
        for match in list(matches):
            why = self._obstacle(match, field)
            # Ignored if another playing counts.
            query = "UPDATE OR IGNORE matches SET set_aside = ? WHERE row = ? AND NOT stays_aside"
            if self._db.execute(query, (why, match.row)).rowcount and why is None:
                back.append(match)
        return back

    def remember_draw(self, game: str, stage: int, value: object) -> None:
        with self.transaction():
            query = "REPLACE INTO draws VALUES (?, ?, ?)"
            self._db.execute(query, (game, stage, json.dumps(value)))

    def reschedule(self, fixtures: Iterable[Fixture]) -> int:
        """Give a stage's stored matches their places in it, which new entrants shift.

        Returns how many of its fixtures are stored.
        """
        with self.transaction():
            return self._db.executemany(
                "UPDATE matches SET position = ? WHERE id = ? AND set_aside IS NULL",
                ((position, fixture.id) for position, fixture in enumerate(fixtures)),
            ).rowcount

    def add(self, matches: Iterable[Played]) -> None:
        """Store these matches in one commit. One that is already stored is passed over."""
        with self.transaction():
            rows = self._db.execute("SELECT name, version, withdrawn FROM entrants").fetchall()
            versions = {name: version for name, version, _ in rows}
            withdrawn = {name: why for name, _, why in rows if why}
            now = int(time.time())
            for played in matches:
                row = self._add(played, versions, now)
                # It was being played when the ruling came.
                if row and (gone := withdrawn.keys() & played.fixture.bots):
                    query = "UPDATE matches SET set_aside = ? WHERE row = ?"
                    self._db.execute(query, (withdrawn[min(gone)], row))

    def _add(self, played: Played, current: dict[str, str], now: int) -> int | None:
        fixture, record = played.fixture, played.record
        versions = played.versions or tuple([current.get(bot, "") for bot in fixture.bots])
        record = replace(record, versions=versions, played_at=record.played_at or utc(now))
        seats = range(len(fixture.bots))
        forfeits = {forfeit.seat: forfeit.reason for forfeit in record.forfeits}
        reasons = tuple(forfeits.get(seat) for seat in seats)
        inserted = self._db.execute(
            "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, 0)"
            " ON CONFLICT DO NOTHING",
            (
                *(fixture.id, fixture.game, fixture.stage, fixture.round, played.position),
                *(json_list(fixture.bots), json_list(record.ranks), json_list(reasons)),
                *(fingerprint(record), played.rated, now, json_list(versions)),
            ),
        )
        if not inserted.rowcount:
            return None
        row = inserted.lastrowid or 0
        self._db.execute("INSERT INTO records VALUES (?, ?)", (row, record.to_json()))
        times = _decision_times(record)
        self._db.executemany(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)",
            [(fixture.bots[s], row, s, reasons[s], len(times[s]), sum(times[s])) for s in seats],
        )
        for seat, text in played.output.items():
            self._db.execute("INSERT INTO outputs VALUES (?, ?, ?)", (row, seat, text))
        for seat, log in played.logs.items():
            logs.add(self._db, fixture.bots[seat], row, log)
        return row


def _decision_times(record: Record) -> list[list[float]]:
    """By seat, what each of the bot's own decisions was charged."""
    charges: Iterable[tuple[tuple[int, str], float]]
    charges = zip(record.actions, record.times_ms, strict=True)
    if record.opening or record.forfeits:
        drawn = drawn_actions(record)
        charges = (
            (answer, charged)
            for index, (answer, charged) in enumerate(charges)
            # A seat that has already gone forfeits without being asked.
            if index not in drawn and (charged or answer[1] != FORFEIT)
        )
    times: list[list[float]] = [[] for _ in record.ranks]
    for (seat, _), charged in charges:
        if seat != CHANCE:
            times[seat].append(charged)
    return times
