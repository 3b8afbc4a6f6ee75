"""Builds an author's own folder where it lies, so that an edit rebuilds only what it must."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from arena.bots.build.run import locked, run_build
from arena.bots.errors import BotFault
from arena.bots.source import generated
from arena.bots.source.entries import digest, file_entry
from arena.bots.source.named import named_files
from arena.bots.source.version import own_source, version
from arena.model.settings import Entrant, Limits


@contextmanager
def built_in_place(entrant: Entrant, folder: Path, out: Path, limits: Limits) -> Iterator[None]:
    """Builds with the bot's own tools and caches, unless nothing has changed since last time.

    While inside, the folder holds the build of its source. The stamp lies there too, so that it
    serves every command and every results folder.
    """
    stamp = folder / generated.BUILT_FILE
    with locked(folder):
        try:
            state, files, made = json.loads(stamp.read_bytes())
        except (OSError, ValueError):
            state, files, made = None, [], {}
        is_whole = len(_dates(files)) == len(files) and _dates(made) == made
        if not is_whole or state != _state(entrant, folder, out):
            stamp.unlink(missing_ok=True)
            before = _files(folder, out)
            if _build_and_note(entrant, folder, out, limits):
                _build_and_note(entrant, folder, out, limits)
            state, after = _state(entrant, folder, out), _files(folder, out)
            made = {p: date for p, date in after.items() if p in made or date != before.get(p)}
            with suppress(OSError):  # At worst it is built again.
                stamp.write_text(json.dumps([state, list(after), made]))
        yield
        if state != _state(entrant, folder, out):
            raise BotFault("was edited while it was being prepared; run again")


def _state(entrant: Entrant, folder: Path, out: Path) -> str:
    """All that a build reads, such as a library beside the bot's folder."""
    source = own_source(entrant, out)
    beside = sorted(f for f in named_files(entrant, source) if folder.resolve() not in f.parents)
    inputs = version(
        replace(entrant, command=entrant.command[:1], time=None, parameters=()), source
    )
    return f"{folder} {inputs} {digest(file_entry(str(file), file) for file in beside)}"


def _files(folder: Path, out: Path) -> dict[str, int]:
    """Every file but logs, output included, with its date."""
    dates = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [n for n in folders if not generated.is_clutter(n) and Path(parent, n) != out]
        dates.update(_dates(os.path.join(parent, n) for n in files if generated.may_be_source(n)))
    return dates


def _dates(paths: Iterable[str]) -> dict[str, int]:
    dates = {}
    for path in paths:
        with suppress(FileNotFoundError):
            dates[path] = os.lstat(path).st_mtime_ns
    return dates


def _build_and_note(entrant: Entrant, folder: Path, out: Path, limits: Limits) -> bool:
    """Returns whether code changed meanwhile, which the build may have read too early."""

    def dates() -> dict[str, int]:
        return _dates(f"{folder}/{path}" for path in generated.paths(str(folder)))

    before = dates()
    try:
        run_build(entrant, folder, out, limits)
    finally:
        changed = {path for path, date in dates().items() if date != before.get(path)}
        made = {path for path in changed if path not in before or not _is_rewritable_source(path)}
        generated.note(str(folder), {os.path.relpath(path, folder) for path in made})
    return any(map(generated.is_code, changed - made))


def _is_rewritable_source(path: str) -> bool:
    """Whether a build might rewrite this though it is source, as formatters and lockers do."""
    return generated.is_code(path) or path.endswith((".lock", ".json", ".toml", ".mod", ".sum"))
