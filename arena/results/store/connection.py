"""Opening `arena.db`, and saying what is wrong with one that can't be opened."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from arena.model.errors import InputError, WorkError
from arena.model.temporary import TemporaryFolder
from arena.results.store import schema
from arena.results.store.folder import LOCK

_PATIENCE = 30
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_NO_WRITING = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
_copying = threading.Lock()


def for_reading(path: Path) -> sqlite3.Connection:
    """An older format is migrated in a copy, and the file left as it is."""
    was_alone = not _size(_wal(path))
    with _closed_on_error(_connect(path), path, "read") as database:
        version = _format_of(database, path)
        if was_alone:
            _refuse_bare_copy(database, path, version)
        elif not path.with_name(LOCK).exists():
            # Closing may fold the log in, after which this would look like a bare copy.
            with suppress(OSError):
                path.with_name(LOCK).touch()
        if 0 < version < len(schema.MIGRATIONS):
            database.close()
            with _copying:
                copy = _migrated_copy(path.resolve(), _stamp(path), _stamp(_wal(path)))
                database = sqlite3.connect(Path(copy.name, path.name))
        elif version == 0:
            raise no_tournament(path.parent)
        database.execute("PRAGMA query_only = ON")
        return database


def for_writing(path: Path) -> sqlite3.Connection:
    """Creates or migrates the database as needed."""
    with explained(path, "write"):
        database = sqlite3.connect(path, timeout=_PATIENCE)
    with _closed_on_error(database, path, "write"):
        schema.migrate(database, _format_of(database, path), path.parent)
        # With a write-ahead log, spectators never hold up the runner.
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        return database


def scratch_copy(path: Path | None) -> sqlite3.Connection:
    """A database in today's format that is gone once closed. It starts as `path`, or empty."""
    copy, version = sqlite3.connect(""), 0
    if path:
        with _closed_on_error(_connect(path), path, "read") as database, closing(database):
            version = _format_of(database, path)
            database.backup(copy)
    schema.migrate(copy, version, path.parent if path else Path())
    return copy


def leave_as_one_file(database: sqlite3.Connection) -> None:
    """Fold the write-ahead log in for good, unless somebody else has the database open."""
    with suppress(sqlite3.Error):
        database.rollback()
        database.execute("PRAGMA busy_timeout = 0")
        database.execute("PRAGMA journal_mode = DELETE")


def no_tournament(folder: Path) -> InputError:
    return InputError(f"{folder} holds no tournament; `arena run --out {folder}` plays one")


def damaged(path: Path, how: object) -> InputError:
    return InputError(
        f"{path} is damaged, or is not an arena database: {how}. Put a backup in its place"
    )


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE


@contextmanager
def explained(path: Path, verb: str) -> Iterator[None]:
    """Turns SQLite's errors into ours."""
    try:
        yield
    except sqlite3.Error as error:
        if is_damage(error):
            raise damaged(path, error) from None
        raise WorkError(f"can't {verb} {path}: {error}") from None


@contextmanager
def _closed_on_error(
    database: sqlite3.Connection, path: Path, verb: str
) -> Iterator[sqlite3.Connection]:
    try:
        with explained(path, verb):
            yield database
    except BaseException:
        database.close()
        raise


def _connect(path: Path) -> sqlite3.Connection:
    # Not mode=ro, which can't recover from a writer's crash. SQLite falls back to it by itself.
    address = path.resolve().as_uri()
    with explained(path, "read"):
        database = sqlite3.connect(f"{address}?mode=rw", uri=True, timeout=_PATIENCE)
        try:
            database.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            database.close()
            has_log = _size(_wal(path)) or _size(Path(f"{path}-journal"))
            if has_log or error.sqlite_errorcode & 0xFF not in _NO_WRITING:
                raise
            # A file that was left in write-ahead mode wants a log, even in a read-only folder.
            return sqlite3.connect(f"{address}?immutable=1", uri=True)
        return database


def _format_of(database: sqlite3.Connection, path: Path) -> int:
    """The database's format, if it is ours and whole, and this version can read it."""
    if sqlite3.sqlite_version_info < schema.OLDEST_SQLITE:
        oldest = ".".join(map(str, schema.OLDEST_SQLITE))
        raise WorkError(
            f"the arena needs SQLite {oldest} or later, but Python has {sqlite3.sqlite_version}"
        )
    # These pragmas read the file's header, and need no schema that an old SQLite can parse.
    with database:
        database.execute("BEGIN")
        application, version, changes, page = (
            database.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "schema_version", "page_size")
        )
    if changes and application != schema.APPLICATION_ID:
        raise InputError(f"{path} is not an arena database")
    if version > len(schema.MIGRATIONS):
        raise InputError(
            f"{path} has format {version}, and this version of the arena reads up to "
            f"{len(schema.MIGRATIONS)}; upgrade the arena"
        )
    # SQLite misses whole pages by itself, but reads the lost end of the last one as zeros.
    # A full disk can cut a page short too, but the log then still has it.
    if _size(path) % page and not _size(_wal(path)):
        raise damaged(path, "its end is missing")
    return int(version)


def _refuse_bare_copy(database: sqlite3.Connection, path: Path, version: int) -> None:
    """A file in write-ahead mode with no log is whole only if its last run ended."""
    if version == 1 or database.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
        return
    if version == 0 or not (
        path.with_name(LOCK).exists()
        or database.execute("SELECT 1 FROM run WHERE state != 'running'").fetchone()
    ):
        raise InputError(
            f"{path} was copied during a run, without the {path.name}-wal beside it that held the "
            "latest matches. `arena backup` makes a whole copy at any time"
        )


@lru_cache(maxsize=2)
def _migrated_copy(path: Path, *stamps: object) -> TemporaryFolder:
    """Kept while the file stays as it is, since the pages open the store for every request."""
    folder = TemporaryFolder()
    kept = Path(folder.name, path.name)
    with closing(scratch_copy(path)) as copy, closing(sqlite3.connect(kept)) as saved:
        copy.backup(saved)
    return folder


def _wal(path: Path) -> Path:
    return Path(f"{path.resolve()}-wal")


def _size(path: Path) -> int:
    return _stamp(path)[0]


def _stamp(path: Path) -> tuple[int, int]:
    # Never open the file itself: closing it would drop every lock that SQLite holds on it.
    try:
        found = path.stat()
    except OSError:
        return 0, 0
    return found.st_size, found.st_mtime_ns
