"""Packs a bot's files as bytes, and prepares them on a machine that shares no disk with ours."""

import hashlib
import io
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from arena.bots.build.run import built_copy
from arena.bots.prepare import is_copied, reporting_faults, require_sandbox, source_of
from arena.bots.source.archives import write_zip, zip_entries
from arena.bots.source.entries import Entry, file_entry, folder_entries, within_limits
from arena.bots.source.version import relocated, version
from arena.model.errors import WorkError
from arena.model.settings import Entrant, Limits
from arena.model.text import printable


@dataclass(frozen=True)
class Bundle:
    entrant: Entrant
    """With the sender's paths taken out."""
    key: str
    """A hash of `data`. The same files always give the same bytes."""
    data: bytes = field(repr=False)


def pack(entrant: Entrant, out: Path | None = None) -> Bundle:
    """The source of a prepared entrant. What its build made is made again on arrival."""
    with reporting_faults(entrant, None), _files_of(entrant, out) as (entrant, entries):
        write_zip(entries, packed := io.BytesIO())
        portable = replace(relocated(entrant, entries), source=None, directory=None, snapshot=None)
    data = packed.getvalue()
    return Bundle(portable, hashlib.sha256(data).hexdigest(), data)


def unpack(bundle: Bundle, out: Path, limits: Limits) -> Entrant:
    """Like `prepare`, and with the sender's version. Workers on one machine may share `out`."""
    entrant, out = bundle.entrant, Path(os.path.abspath(out))
    if entrant.sandboxed:
        require_sandbox()
    with reporting_faults(entrant, out), zipfile.ZipFile(io.BytesIO(bundle.data)) as archive:
        keyed = replace(entrant, version=f"{entrant.version}-{bundle.key[:16]}")
        entries = within_limits(zip_entries(archive))
        return replace(entrant, directory=built_copy(keyed, entries, out, limits))


@contextmanager
def _files_of(entrant: Entrant, out: Path | None) -> Iterator[tuple[Entrant, list[Entry]]]:
    if not (entrant.snapshot and entrant.source):
        with source_of(entrant, out) as (entrant, entries):
            if is_copied(entrant) and version(entrant, entries) != entrant.version:
                raise WorkError(f"{printable(entrant.name)} has just been edited; run again")
            yield entrant, entries
        return
    # They don't count towards the version, but the bot can't run without them.
    folder = entrant.source / "node_modules"
    modules = folder_entries(folder) if os.path.isdir(folder) else []
    files = [replace(entry, path=f"{folder.name}/{entry.path}") for entry in modules]
    files += [file_entry(path, copy) for path, copy in entrant.snapshot.files.items()]
    yield entrant, list({entry.path: entry for entry in files}.values())
