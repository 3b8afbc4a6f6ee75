"""Lists the files of an untrusted folder or zip."""

import io
import os
import re
import stat
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from arena.bots.errors import BotFault
from arena.bots.source.entries import (
    DAMAGE,
    MOST_FILES,
    MOST_MB,
    Entry,
    cause_of,
    folder_entries,
    is_dropped,
    within_limits,
)

MANIFEST = "bot.toml"

_UTF8_NAMES = 0x800
_ENCRYPTED = 0x1
_MOST_INDEX_BYTES = 32 * 2**20


@contextmanager
def contents(source: Path, out: Path | None = None) -> Iterator[list[Entry]]:
    """The sorted entries of a folder or a zip, without clutter, results or a wrapping folder."""
    if os.path.isdir(source):
        if out and out.exists() and source.samefile(out):
            raise BotFault("is also the results folder; choose another with --out")
        yield _unwrapped(folder_entries(source, out))
        return
    with ExitStack() as opened:
        try:
            _check_file(source.stat())
            archive = zipfile.ZipFile(opened.enter_context(_ZipSource(io.FileIO(source))))
        except (OSError, *DAMAGE) as error:
            raise BotFault(f"can't be read as a zip: {cause_of(error)}") from None
        yield _unwrapped(zip_entries(archive))


def zip_entries(archive: zipfile.ZipFile) -> list[Entry]:
    entries = (_zip_entry(archive, info) for info in archive.infolist())
    return within_limits(e for e in entries if e and not is_dropped(e.path))


class _ZipSource(io.BufferedReader):
    """zipfile reads the whole index at once, and would fill memory before we could count it."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MOST_INDEX_BYTES:
            raise BotFault(f"holds more than the limit of {MOST_FILES:,} files and folders")
        return super().read(size)


def _check_file(status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise BotFault("is neither a folder nor a zip")
    if status.st_size > MOST_MB * 2**20:
        raise BotFault(f"is larger than the limit of {MOST_MB:,} MB")


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Takes off the one top folder that holds the bot.toml."""
    manifests = [entry.path for entry in entries if entry.path.split("/", 1)[-1] == MANIFEST]
    if len(manifests) != 1:
        return entries
    top = manifests[0].removesuffix(MANIFEST)
    return [replace(e, path=e.path[len(top) :]) for e in entries if e.path.startswith(top)]


def _zip_entry(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Entry | None:
    name = _zip_name(info).replace("\\", "/")
    parts = PurePosixPath(name).parts
    if name.startswith("/") or re.match("[A-Za-z]:", name) or ".." in parts:
        raise BotFault(f"the entry {name!r} would land outside the bot's folder")
    if info.flag_bits & _ENCRYPTED:
        raise BotFault("is encrypted; zip it again without a password")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile can't bound the memory that the other methods take.
        raise BotFault(f"{name} is compressed in an unusual way; zip it again with Deflate")
    if not parts:
        return None
    path, mode = "/".join(parts), info.external_attr >> 16
    if name.endswith("/"):
        return Entry(path, "folder")
    content = partial(archive.open, info)
    if stat.S_ISLNK(mode):
        return Entry(path, "link", info.file_size, open=content)
    return Entry(path, "file", info.file_size, bool(mode & 0o100), content)


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS and Linux write names in UTF-8 without saying so."""
    if info.flag_bits & _UTF8_NAMES:
        return info.filename
    try:
        return info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename
