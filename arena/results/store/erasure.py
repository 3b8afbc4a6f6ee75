"""Takes one entrant out of the database for good. Its matches stay, under another name."""

import json
import zlib
from collections.abc import Callable
from dataclasses import replace
from sqlite3 import Connection
from typing import Any

from arena.model.fixture import Fixture
from arena.model.results import fingerprint
from arena.results.store.reader import json_list
from arena.results.store.rows import StoredMatch, Tournament, duel_name
from arena.results.store.writer import StoreWriter

Scrub = Callable[[str], str]
"""Takes a person out of a text that somebody wrote."""


def rename(store: StoreWriter, name: str, alias: str) -> None:
    """All that the bot printed, noted or said as it failed goes too. `alias` may be `name`."""
    database = store._db
    for match in list(store.matches(bot=name)):
        _rename_in_match(store, match, name, alias)
    for table in ("logs", "log_totals"):
        database.execute(f"DELETE FROM {table} WHERE bot = ?", (name,))
    for table, column in (
        ("entrants", "name"),
        ("seats", "bot"),
        ("time_used", "bot"),
        ("rulings", "subject"),
    ):
        database.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (alias, name))
    for table, column in (("entrants", "withdrawn"), ("matches", "set_aside")):
        query = f"UPDATE {table} SET {column} = ? WHERE {column} = ?"
        for fate in ("was withdrawn", "was changed"):
            database.execute(query, (f"{alias} {fate}", f"{name} {fate}"))
    for table, column in (("tallies", "bots"), ("draws", "value")):
        rename_in_json(database, table, column, name, alias)
    database.execute("UPDATE rulings SET reason = '' WHERE subject = ?", (alias,))
    store.set_left_out([one for one in store.left_out() if one.name != name])
    if not store.is_new:
        store.save_tournament(_renamed(store.tournament, name, alias, store.seeding()))


def _renamed(terms: Tournament, name: str, alias: str, seeding: list[str]) -> Tournament:
    def new(bot: str) -> str:
        return alias if bot == name else bot

    return replace(
        terms,
        name=duel_name(terms.games[0], seeding) if terms.duel else terms.name,
        anchor=terms.anchor and new(terms.anchor),
        baselines={new(bot): new(of) for bot, of in terms.baselines.items()},
    )


def rename_in_json(database: Connection, table: str, column: str, name: str, alias: str) -> None:
    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: renamed(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return list(map(renamed, value))
        return alias if value == name else value

    query = f"SELECT DISTINCT {column} FROM {table} WHERE instr({column}, ?)"
    for (text,) in database.execute(query, (json.dumps(name),)).fetchall():
        new = json.dumps(renamed(json.loads(text)), separators=(",", ":"))
        database.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (new, text))


def _rename_in_match(store: StoreWriter, match: StoredMatch, name: str, alias: str) -> None:
    """Its id follows from its bots' names, and is how a pairing finds it, so that changes too."""
    database, record, seat = store._db, store.record(match), match.bots.index(name)
    bots = tuple(alias if bot == name else bot for bot in match.bots)
    start = tuple(action for _, action in record.actions[: record.opening]) if record.book else ()
    id = Fixture(match.game, bots, match.round, match.stage, start).id
    record = replace(
        record,
        match=id,
        bots=bots,
        notes=tuple(note for note in record.notes if note.seat != seat),
        forfeits=tuple(replace(f, detail="") if f.seat == seat else f for f in record.forfeits),
    )
    database.execute("UPDATE records SET record = ? WHERE row = ?", (record.to_json(), match.row))
    database.execute(
        "UPDATE matches SET id = ?, bots = ?, fingerprint = ? WHERE row = ?",
        (id, json_list(bots), fingerprint(record), match.row),
    )
    database.execute("DELETE FROM outputs WHERE row = ? AND seat = ?", (match.row, seat))
    query = "UPDATE rulings SET subject = ? WHERE subject = ?"
    database.execute(query, (f"{id}-{match.row}", match.playing))


def scrub_texts(store: StoreWriter, scrub: Scrub) -> None:
    """Others may have named the person: the organiser in a reason, or a bot in its output."""
    database = store._db
    database.create_function("scrub", 1, scrub)
    for table, column in (("rulings", "reason"), ("outputs", "text")):
        database.execute(f"UPDATE {table} SET {column} = scrub({column})")
    store.set_left_out(
        [
            replace(one, cause=scrub(one.cause), file=scrub(one.file), detail=scrub(one.detail))
            for one in store.left_out()
        ]
    )
    for row, packed in database.execute("SELECT rowid, log FROM logs").fetchall():
        log = json.loads(zlib.decompress(packed))
        if (clean := [[action, scrub(text)] for action, text in log]) != log:
            packed = zlib.compress(json.dumps(clean).encode(), 1)
            database.execute("UPDATE logs SET log = ? WHERE rowid = ?", (packed, row))
    query = "SELECT row FROM records WHERE instr(record, '\"notes\":') OR instr(record, 'detail')"
    for (row,) in database.execute(query).fetchall():
        record = store.record(next(store._matches("row = ?", [row])))
        notes = tuple(replace(note, text=scrub(note.text)) for note in record.notes)
        forfeits = tuple(replace(one, detail=scrub(one.detail)) for one in record.forfeits)
        if (notes, forfeits) != (record.notes, record.forfeits):
            text = replace(record, notes=notes, forfeits=forfeits).to_json()
            database.execute("UPDATE records SET record = ? WHERE row = ?", (text, row))


def wipe_free_space(store: StoreWriter) -> bool:
    """Rewrites the file. False if a reader still holds on to the old pages."""
    store._db.execute("VACUUM")
    return not store._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
