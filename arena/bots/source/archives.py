"""Lists the files of an untrusted zip or tar archive, and writes zips."""

import bz2
import gzip
import io
import lzma
import os
import re
import stat
import tarfile
import time
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from arena.bots.errors import MACHINE_ERRNOS, BotFault
from arena.bots.source.entries import (
    DAMAGE,
    Entry,
    cause_of,
    check_totals,
    file_entry,
    is_dropped,
    too_many_files,
    within_limits,
)
from arena.model.temporary import TemporaryFolder

_SUFFIX = re.compile(r"(\.zip|\.tar|\.t[gx]z|\.tbz2?|(\.tar)?\.(gz|bz2|xz))\Z", re.IGNORECASE)
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_MODES = {"file": stat.S_IFREG, "folder": stat.S_IFDIR, "link": stat.S_IFLNK}
_UTF8_NAMES = 0x800
_ENCRYPTED = 0x1
_MOST_INDEX_BYTES = 32 * 2**20
_MOST_HEADER_BYTES = 64 * 2**10

_NO_ARCHIVE = (
    "is not a zip or a tar, whatever its name says. "
    "If it is one source file, hand it in under a name such as bot.py"
)

OnFault = Callable[[str, BotFault], None]
"""Hears of an entry that can't be taken, by its name in the archive."""


def is_archive_name(name: str) -> bool:
    return bool(_SUFFIX.search(name))


def without_archive_suffix(name: str) -> str:
    return _SUFFIX.sub("", name)


def _raise(name: str, fault: BotFault) -> None:
    raise fault


def archive_entries(
    path: Path, opened: ExitStack, scale: int = 1, on_fault: OnFault = _raise
) -> list[Entry]:
    """The sorted entries, which can be read until `opened` closes.

    The content tells a zip from a tar, since people rename them.
    `scale` multiplies the size limit.
    """
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise BotFault("is neither a folder nor a file")
        check_totals(1, path.stat().st_size, scale)
        file = opened.enter_context(path.open("rb"))
        start = file.peek()
        magic = next((magic for magic in _DECOMPRESSORS if start.startswith(magic)), None)
        if magic or start[257:262] == b"ustar":
            stream = opened.enter_context(_DECOMPRESSORS[magic](file)) if magic else file
            spool = Path(opened.enter_context(TemporaryFolder()))
            entries = _tar_entries(stream, spool, scale, on_fault)
        else:
            index: Any = _SmallReads(file, _MOST_INDEX_BYTES, too_many_files())
            entries = zip_entries(zipfile.ZipFile(index), on_fault)
        return within_limits(entries, scale)
    except (OSError, *DAMAGE) as error:
        if isinstance(error, OSError) and error.errno in MACHINE_ERRNOS:
            raise
        if isinstance(error, zipfile.BadZipFile) and not start.startswith(b"PK"):
            raise BotFault(_NO_ARCHIVE) from None
        raise BotFault(f"can't be read as a zip or a tar: {cause_of(error)}") from None


def write_zip(entries: Iterable[Entry], file: IO[bytes]) -> None:
    """The same entries always give the same bytes."""
    with zipfile.ZipFile(file, "w") as archive:
        for entry in entries:
            name = entry.path.encode(errors="replace").decode()
            info = zipfile.ZipInfo(name + "/" * (entry.kind == "folder"))
            info.external_attr = (_MODES[entry.kind] | (0o755 if entry.executable else 0o644)) << 16
            info.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(info, "w") as packed:
                for chunk in entry.chunks():
                    packed.write(chunk)


class _SmallReads:
    """zipfile and tarfile read an index or a header in one call, whatever size it claims."""

    def __init__(self, file: IO[bytes], most: int, fault: BotFault) -> None:
        self._file, self._most, self._fault = file, most, fault
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > self._most:
            raise self._fault
        return self._file.read(size)


def _safe_path(name: str) -> str:
    name = name.replace("\\", "/")
    parts = PurePosixPath(name).parts
    if name.startswith("/") or re.match("[A-Za-z]:", name) or ".." in parts or "\0" in name:
        raise BotFault(f"the entry {name[:200]!r} would land outside the bot's folder")
    return "/".join(parts)


def zip_entries(archive: zipfile.ZipFile, on_fault: OnFault = _raise) -> Iterator[Entry]:
    for info in archive.infolist():
        name = _zip_name(info)
        try:
            entry = _zip_entry(archive, info, name)
        except BotFault as fault:
            on_fault(name, fault)
        else:
            if entry.path and not is_dropped(entry.path):
                yield entry


def _zip_entry(archive: zipfile.ZipFile, info: zipfile.ZipInfo, name: str) -> Entry:
    path, mode = _safe_path(name), info.external_attr >> 16
    if info.flag_bits & _ENCRYPTED:
        raise BotFault("is encrypted; zip it again without a password")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile can't bound the memory that the other methods take.
        raise BotFault(f"{path} is compressed in an unusual way; zip it again with Deflate")
    if name.endswith(("/", "\\")):
        return Entry(path, "folder")
    content = partial(archive.open, info)
    if stat.S_ISLNK(mode):
        return Entry(path, "link", info.file_size, open=content)
    date = time.mktime((*info.date_time, 0, 0, -1))
    return Entry(path, "file", info.file_size, bool(mode & 0o100), content, date)


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS and Linux write names in UTF-8 without saying so."""
    if info.flag_bits & _UTF8_NAMES:
        return info.filename
    try:
        return info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _tar_entries(stream: IO[bytes], spool: Path, scale: int, on_fault: OnFault) -> Iterator[Entry]:
    """A compressed tar can only be read in order, so each file is copied to `spool` as it comes."""
    headers: Any = _SmallReads(stream, _MOST_HEADER_BYTES, BotFault("has a damaged header"))
    archive = tarfile.TarFile(fileobj=headers)
    files: dict[str, Entry] = {}
    for number, member in enumerate(iter(archive.next, None), 1):
        # What is dropped counts too, since it has to be decompressed.
        check_totals(number, member.offset_data + member.size, scale)
        archive.members.clear()  # type: ignore[attr-defined]
        archive.pax_headers = {}
        try:
            path = _safe_path(member.name)
            if path and not is_dropped(path):
                files[path] = _tar_entry(path, member, stream, spool / str(number), files)
                yield files[path]
        except BotFault as fault:
            on_fault(member.name, fault)
    # tarfile takes a damaged header for the end, and a checksum is only tested at the very end.
    while rest := stream.read(2**20):
        check_totals(1, stream.tell(), scale)
        if rest.strip(b"\0"):
            raise tarfile.ReadError("it is damaged")


def _tar_entry(
    path: str, member: tarfile.TarInfo, stream: IO[bytes], copy: Path, earlier: dict[str, Entry]
) -> Entry:
    if member.isdir():
        return Entry(path, "folder")
    if member.issym():
        target = os.fsencode(member.linkname)
        return Entry(path, "link", len(target), open=partial(io.BytesIO, target))
    if member.islnk():
        if (original := earlier.get(_safe_path(member.linkname))) is None:
            raise BotFault(f"{path} is a link to a file that the archive lacks")
        return replace(original, path=path)
    if not member.isfile() or member.issparse():
        raise BotFault(f"{path} is a pipe, a device or a sparse file, not a plain file")
    with copy.open("wb") as file:
        stream.seek(member.offset_data)
        while left := member.size - file.tell():
            if left < 0 or not file.write(stream.read(min(left, 2**20))):
                raise EOFError
    return replace(file_entry(path, copy), executable=bool(member.mode & 0o100), date=member.mtime)
