"""Builds an author's own folder where it lies, so that an edit rebuilds only what it must."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from arena.bots.build.run import builds_folder, check_built, locked, run_build
from arena.bots.source import generated
from arena.bots.source.version import own_source, version
from arena.model.settings import Entrant, Limits
from arena.model.text import file_name


def build_in_place(entrant: Entrant, folder: Path, out: Path, limits: Limits) -> None:
    """Builds with the bot's own tools and caches, unless nothing has changed since last time."""
    stamp = builds_folder(out) / f"{file_name(entrant.name)}.done"
    with locked(folder):
        if not _is_up_to_date(entrant, folder, out, stamp):
            stamp.write_bytes(b"")
            _build_and_note(entrant, folder, out, limits)
            stamp.write_text(json.dumps([_state(entrant, folder, out), _files(folder, out)]))
    check_built(entrant, folder, out)


def _is_up_to_date(entrant: Entrant, folder: Path, out: Path, stamp: Path) -> bool:
    try:
        state, files = json.loads(stamp.read_bytes())
    except (OSError, ValueError):
        return False
    return bool(state == _state(entrant, folder, out) and files == _dates(files))


def _state(entrant: Entrant, folder: Path, out: Path) -> str:
    return f"{version(entrant, own_source(entrant, out))} {folder}"


def _files(folder: Path, out: Path) -> dict[str, int]:
    """Every file, output included, with its date."""
    dates = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [n for n in folders if not generated.is_clutter(n) and Path(parent, n) != out]
        paths = (os.path.join(parent, name) for name in files if not generated.is_clutter(name))
        dates.update(_dates(paths))
    return dates


def _dates(paths: Iterable[str]) -> dict[str, int]:
    dates = {}
    for path in paths:
        with suppress(FileNotFoundError):
            dates[path] = os.lstat(path).st_mtime_ns
    return dates


def _build_and_note(entrant: Entrant, folder: Path, out: Path, limits: Limits) -> None:
    def dates() -> dict[str, int]:
        return _dates(f"{folder}/{path}" for path in generated.paths(str(folder)))

    before = dates()
    try:
        run_build(entrant, folder, out, limits)
    finally:
        made = {
            os.path.relpath(path, folder)
            for path, date in dates().items()
            if path not in before or (date != before[path] and not _is_rewritable_source(path))
        }
        generated.note(str(folder), made)


def _is_rewritable_source(path: str) -> bool:
    """Whether a build might rewrite this though it is source, as formatters and lockers do."""
    return generated.is_code(path) or path.endswith((".lock", ".json", ".toml", ".mod", ".sum"))
