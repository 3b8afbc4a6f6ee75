"""Makes an entrant ready to start: unpacked, built, checked, and with its version."""

import hashlib
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from arena.bots.build.in_place import built_in_place
from arena.bots.build.run import build_log, built_copy, check_built
from arena.bots.errors import MACHINE_ERRNOS, BotFault
from arena.bots.sandbox_check import require_sandbox
from arena.bots.snapshot.take import identify, with_snapshot
from arena.bots.source.archives import is_archive_name
from arena.bots.source.contents import contents, hand_in
from arena.bots.source.entries import Entry, digest
from arena.bots.source.manifest import manifest_among, manifest_in, with_manifest
from arena.bots.source.version import own_source, relocated, version, with_own_terms
from arena.model.errors import InputError, WorkError
from arena.model.settings import Defaults, Entrant, Limits
from arena.model.text import printable

__all__ = ["BotFault", "prepare", "require_sandbox", "version_of"]

_NOT_THE_BOT = re.compile(r"(?i)^(bot\.toml|requirements\.txt|readme.*)$|\.(md|pdf|docx?|log)$")


def prepare(entrant: Entrant, out: Path, limits: Limits) -> Entrant:
    """`entrant`, ready for `BotProcess.start`. Builds and their logs go under `out`.

    Raises BotFault for a fault of this bot's, and WorkError for one of the machine's.
    """
    if entrant.remote:
        return replace(entrant, version=version_of(entrant))
    if entrant.make_bot and not entrant.version:
        return entrant
    if entrant.sandboxed:
        require_sandbox()
    out = Path(os.path.abspath(out))
    with reporting_faults(entrant, out):
        if not is_copied(entrant):
            return _prepare_own(entrant, out, limits)
        with source_of(entrant, out) as (entrant, entries):
            entrant = relocated(replace(entrant, version=version(entrant, entries)), entries)
            return replace(entrant, directory=built_copy(entrant, entries, out, limits))


def version_of(entrant: Entrant, out: Path | None = None) -> str:
    """The version that the bot's files have now. Nothing is built or written."""
    if entrant.remote:
        return with_own_terms("", entrant)
    with reporting_faults(entrant, None):
        if not is_copied(entrant):
            return identify(_with_own_manifest(entrant), out)[0]
        with source_of(entrant, out) as (entrant, entries):
            return version(entrant, entries)


def content_hash(entrant: Entrant, out: Path | None = None) -> str:
    """Equal for bots that differ only in their files' names, their bot.toml or their prose."""
    with reporting_faults(entrant, None), source_of(entrant, out) as (_, entries):
        files = (e for e in entries if e.kind == "file" and not _NOT_THE_BOT.search(e.path))
        hashes = sorted(digest([replace(file, path="", executable=False)]) for file in files)
        return hashlib.sha256(" ".join(hashes).encode()).hexdigest()


def is_copied(entrant: Entrant) -> bool:
    return entrant.submission or entrant.sandboxed or _is_packed(entrant)


@contextmanager
def source_of(entrant: Entrant, out: Path | None) -> Iterator[tuple[Entrant, list[Entry]]]:
    """The entrant with what its bot.toml adds, and the files that make its version."""
    source = entrant.source
    if source and is_copied(entrant) and (entrant.defaults or not entrant.command):
        defaults = entrant.defaults or Defaults()
        with hand_in(source, defaults, out) as entries:
            if not entrant.command:
                entrant = with_manifest(entrant, manifest_among(entries))
            yield replace(entrant, defaults=defaults), entries
    elif source and is_copied(entrant) and (source.is_dir() or _is_packed(entrant)):
        with contents(source, out) as entries:
            yield entrant, entries
    else:
        entrant = _with_own_manifest(entrant)
        yield entrant, own_source(entrant, out)


@contextmanager
def reporting_faults(entrant: Entrant, out: Path | None) -> Iterator[None]:
    """Turns errors into a BotFault that names the bot, and adds that to its build log."""
    try:
        yield
    except (InputError, OSError) as error:
        if isinstance(error, OSError) and error.errno in MACHINE_ERRNOS:
            # A write that fails names no file.
            where = error.filename or f"{out or entrant.source} or {tempfile.gettempdir()}"
            text = f"can't prepare {entrant.name}: {error.strerror}: {where}"
            raise WorkError(printable(text)) from None
        # The cause may be published, and the hand-in's own path may name a student.
        text = str(error).replace(f"{entrant.source}/", "") if entrant.submission else str(error)
        fault = BotFault(printable(text), printable(str(entrant.source or entrant.name)))
        if out and (entrant.submission or entrant.build):
            _log(build_log(entrant, out), str(fault))
        raise fault from None


def _log(log: Path, report: str) -> None:
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            print(report.partition("\n")[0], file=file)
    except OSError as error:
        raise WorkError(f"can't write {log}: {error.strerror}") from None


def _is_packed(entrant: Entrant) -> bool:
    """Whether it can't run where it lies."""
    source = entrant.source
    if source is None or os.path.isdir(source):
        return entrant.defaults is not None
    return not entrant.command or entrant.defaults is not None or is_archive_name(source.name)


def _with_own_manifest(entrant: Entrant) -> Entrant:
    if entrant.command or entrant.source is None:
        return entrant
    return replace(with_manifest(entrant, manifest_in(entrant.source)), directory=entrant.source)


def _prepare_own(entrant: Entrant, out: Path, limits: Limits) -> Entrant:
    entrant = _with_own_manifest(entrant)
    if entrant.builtin:
        return replace(entrant, version=version(entrant, []))
    folder = entrant.directory or Path.cwd()
    with built_in_place(entrant, folder, out, limits) if entrant.build else nullcontext():
        if entrant.command:
            check_built(entrant, folder, out)
        return with_snapshot(entrant, out)
