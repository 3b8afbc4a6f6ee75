"""Takes the copy of a bot of the user's own, and hashes it."""

import os
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from arena.bots.snapshot import startup
from arena.bots.snapshot.data import MOST_BYTES, DataFiles
from arena.bots.snapshot.in_process import WatchedMaker
from arena.bots.snapshot.journal import Journal, our_packages
from arena.bots.snapshot.mirror import Mirror
from arena.bots.source import generated
from arena.bots.source.entries import Entry, file_entry
from arena.bots.source.named import named_files, small_files
from arena.bots.source.version import hashed, home_of, own_source, version, with_own_terms
from arena.model.settings import Entrant, Snapshot
from arena.model.temporary import TemporaryFolder

_removals: dict[Path, ExitStack] = {}


@contextmanager
def removing_copies(out: Path) -> Iterator[None]:
    """Removes the copies taken for `out` on leaving, even if a traceback still holds them."""
    with ExitStack() as _removals[out]:
        try:
            yield
        finally:
            _removals.pop(out, None)


def identify(
    entrant: Entrant, out: Path | None, read: Callable[[Path], Path] = lambda file: file
) -> tuple[str, list[Entry], DataFiles]:
    """The bot's version, its source and its data. `read` gives the place to read a file from."""
    data = DataFiles((home_of(entrant) or out or Path.cwd()).resolve())
    source = [file_entry(e.path, read(data.home / e.path)) for e in own_source(entrant, out)]
    named = named_files(entrant, source)
    if entrant.build:  # What it makes is no part of the version, but the next build changes it.
        made = (data.home / path for path in data.ignored - {"vendor"})
        program = (entrant.directory or data.home) / entrant.command[0]
        programs = [program] if os.path.isfile(program) and not program.is_symlink() else []
        for file in (*named, *programs, *(file for path in made for file in small_files(path))):
            read(file)
    first = (
        with_own_terms(entrant.version, entrant) if entrant.make_bot else version(entrant, source)
    )
    return data.find_version(entrant.name, first, out, named, read), source, data


def with_snapshot(entrant: Entrant, out: Path) -> Entrant:
    """`entrant` with its version and its copy, which is removed when no entrant has it any more.

    A bot in process, or a program on the PATH, has nothing to copy: only what it reads is followed.
    """
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryFolder())).resolve()
        mirror, start = Mirror(folder / "copy"), entrant.directory or Path.cwd()

        def copy(file: Path) -> Path:
            can_copy = os.access(file, os.R_OK) and file.stat().st_size <= MOST_BYTES
            return mirror.copy(file) if can_copy and entrant.source else file

        found, source, data = identify(entrant, out, copy)
        is_folder = bool(entrant.source and entrant.source.is_dir())
        if is_folder:  # or what the bot wrote in an empty one would pass for an edit
            mirror.add_folders(Path(parent) for parent, _ in generated.walk(str(data.home)))
        if entrant.source:
            mirror.add_folders([start])
            mirror.link_the_rest(data.home)
        data.save()
        paths = {entry.path for entry in hashed(entrant, source)}
        journal = Journal(folder / "opened", entrant.name, mirror, data, paths, is_folder)
        search = (os.path.dirname(startup.__file__), os.environ.get("PYTHONPATH"))
        snapshot = Snapshot(
            root=mirror.root,
            command=tuple(_in_the_copy(word, mirror) for word in entrant.command),
            directory=mirror.place(start) if entrant.source else start,
            variables={
                "PYTHONPATH": os.pathsep.join(filter(None, search)),
                "ARENA_JOURNAL": os.pathsep.join((str(journal.path), *our_packages())),
            },
            files={
                key: mirror.place(data.file(key))
                for key in (*(entry.path for entry in source), *data.inside())
            },
            confirm=journal.confirm,
        )
        stack.callback(journal.bring_home)
        remove = weakref.finalize(snapshot, stack.pop_all().close)
        if out in _removals:
            _removals[out].callback(remove)
    maker = entrant.make_bot and WatchedMaker(entrant.make_bot, journal.path)
    return replace(entrant, version=found, snapshot=snapshot, make_bot=maker)


def _in_the_copy(word: str, mirror: Mirror) -> str:
    flag, equals, path = word.rpartition("=")
    is_copied = path.startswith("/") and os.path.isfile(path) and mirror.has(Path(path))
    return f"{flag}{equals}{mirror.place(Path(path))}" if is_copied else word
