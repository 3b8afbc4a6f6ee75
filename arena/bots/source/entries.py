"""A bot's files as plain entries: listed, hashed and copied without trusting any of them."""

import hashlib
import io
import lzma
import os
import stat
import subprocess
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Literal

from arena.bots.errors import BotFault
from arena.bots.source.generated import is_clutter
from arena.model.errors import WorkError

MOST_FILES = 100_000
MOST_MB = 1024
MOST_DEPTH = 100
_LONGEST_PATH = 2048
_LEAVE_OUT = "leave out what is not needed"

_LEFT_OUT_MARKS = ("arena.db", "builds/CACHEDIR.TAG", "pyvenv.cfg")
DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, RuntimeError, ValueError, OverflowError),
)


@dataclass(frozen=True)
class Entry:
    path: str
    """Relative, with forward slashes and no `..`."""
    kind: Literal["file", "folder", "link"]
    size: int = 0
    executable: bool = False
    open: Callable[[], AbstractContextManager[IO[bytes]]] = io.BytesIO
    """A file's content, or a link's target."""
    date: float = 0
    """When it was last changed, in seconds since 1970, if an archive says."""

    def chunks(self) -> Iterator[bytes]:
        """Never more than the size that was checked against the limit."""
        try:
            with self.open() as content:
                left = self.size
                while chunk := content.read(min(left + 1, 2**20)):
                    if (left := left - len(chunk)) < 0:
                        raise BotFault(f"{self.path} grew while it was being read")
                    yield chunk
        except (OSError, *DAMAGE) as error:
            raise BotFault(f"{self.path} can't be read: {cause_of(error)}") from None


def folder_entries(folder: Path, out: Path | None = None) -> list[Entry]:
    return within_limits(_walk(folder, "", out))


def file_entry(path: str, file: Path) -> Entry:
    status = file.stat()
    opener = partial(_open, file, status.st_mtime_ns)
    return Entry(path, "file", status.st_size, bool(status.st_mode & 0o100), opener)


def digest(entries: Iterable[Entry]) -> str:
    """A hash of names and contents, but not of dates, owners or the way they were packed."""
    total = hashlib.sha256()
    for entry in entries:
        if entry.kind != "folder" and not any(map(is_clutter, entry.path.split("/"))):
            total.update(ascii((entry.path, entry.kind, entry.size, entry.executable)).encode())
            for chunk in entry.chunks():
                total.update(chunk)
    return total.hexdigest()


def write_folder(entries: list[Entry], folder: Path) -> None:
    """Fills a new `folder`, in which all may be read by any user that can get there."""
    _refuse_clashes(entries)
    folders = {parent for entry in entries for parent in PurePosixPath(entry.path).parents}
    folders |= {PurePosixPath(entry.path) for entry in entries if entry.kind == "folder"}
    for path in sorted(folders | {PurePosixPath()}):
        (folder / path).mkdir(exist_ok=True)
        (folder / path).chmod(0o755)
    for entry in entries:
        if entry.kind == "file":
            _write_file(entry, folder / entry.path)
    # Links come last, so that nothing is ever written through one.
    links = [entry for entry in entries if entry.kind == "link"]
    for link in links:
        (folder / link.path).symlink_to(_target(link))
    for link in links:
        if not Path(os.path.realpath(folder / link.path)).is_relative_to(folder.resolve()):
            raise _leads_outside(link.path)


def remove_folder(folder: Path) -> None:
    """Deletes a folder of ours, however deep a build made it, and whatever its permissions."""
    if folder.exists():
        subprocess.run(["chmod", "-R", "u+rwx", folder], capture_output=True)
        subprocess.run(["rm", "-rf", folder], capture_output=True)
    if folder.exists():
        raise WorkError(f"can't delete the unfinished build {folder}")


def _write_file(entry: Entry, path: Path) -> None:
    executable = entry.executable
    with path.open("xb") as file:
        for chunk in entry.chunks():
            # Many zip tools drop the executable bit.
            executable |= file.tell() == 0 and chunk.startswith((b"#!", b"\x7fELF"))
            file.write(chunk)
    path.chmod(0o755 if executable else 0o644)


def _target(link: Entry) -> str:
    target = os.fsdecode(b"".join(link.chunks())) if link.size <= _LONGEST_PATH else ""
    if not target or "\0" in target:
        raise BotFault(f"{link.path} is a damaged link")
    reached = os.path.normpath(os.path.join(os.path.dirname(link.path), target))
    if os.path.isabs(reached) or reached.split("/")[0] == "..":
        raise _leads_outside(link.path)
    return target


def _leads_outside(path: str) -> BotFault:
    return BotFault(f"{path} is a link that leads outside the bot's folder; put a copy there")


def _refuse_clashes(entries: list[Entry]) -> None:
    taken: set[str] = set()
    for entry in entries:
        if entry.path in taken:
            raise BotFault(f"{entry.path} is there twice")
        if entry.kind != "folder":
            taken.add(entry.path)
    for entry in entries:
        parent = entry.path if entry.kind == "folder" else os.path.dirname(entry.path)
        while parent:
            if parent in taken:
                raise BotFault(f"{entry.path} lies inside {parent}, which is a file or a link")
            parent = os.path.dirname(parent)


def within_limits(entries: Iterable[Entry], scale: int = 1) -> list[Entry]:
    """Sorted. Stops at the first entry that is over a limit."""
    found, size, paths = [], 0, set[str]()
    for entry in entries:
        found.append(entry)
        size += entry.size
        parts = os.fsencode(entry.path).split(b"/")
        too_long = max(map(len, parts)) > 255 or sum(map(len, parts)) > _LONGEST_PATH
        if too_long or len(parts) > MOST_DEPTH:
            raise BotFault(f"the path {entry.path[:60]}... is too long or too deep")
        # A zip need not list the folders that its paths imply.
        path = entry.path
        while path and path not in paths:
            paths.add(path)
            path = os.path.dirname(path)
        check_totals(max(len(found), len(paths)), size, scale)
    return sorted(found, key=lambda entry: entry.path)


def check_totals(files: int, size: int, scale: int) -> None:
    """`scale` multiplies the limit on size, for an archive that holds many bots."""
    if files > MOST_FILES:
        raise too_many_files()
    if size > MOST_MB * scale * 2**20:
        raise BotFault(f"holds more than the limit of {MOST_MB * scale:,} MB; {_LEAVE_OUT}")


def too_many_files() -> BotFault:
    return BotFault(f"holds more than the limit of {MOST_FILES:,} files and folders; {_LEAVE_OUT}")


def is_dropped(path: str) -> bool:
    """Deeper clutter stays, because Cargo checks that no file of a vendored crate is missing."""
    parts = path.split("/")
    anywhere = any(part in (".git", "__pycache__") or part.startswith("._") for part in parts)
    return anywhere or any(map(is_clutter, parts[:2]))


def _walk(folder: Path, prefix: str, out: Path | None) -> Iterator[Entry]:
    try:
        for name in os.listdir(folder):
            path, mode = folder / name, os.lstat(folder / name).st_mode
            if is_dropped(prefix + name) or _is_left_out(path, mode, out):
                continue
            if stat.S_ISREG(mode):
                yield file_entry(prefix + name, path)
            elif stat.S_ISDIR(mode):
                yield Entry(prefix + name, "folder")
                yield from _walk(path, f"{prefix}{name}/", out)
            elif stat.S_ISLNK(mode):
                target = os.fsencode(os.readlink(path))
                yield Entry(prefix + name, "link", len(target), open=partial(io.BytesIO, target))
            else:
                raise BotFault(f"{prefix}{name} is a pipe, a socket or a device, not a file")
    except OSError as error:
        raise BotFault(f"{error.filename} can't be read: {cause_of(error)}") from None


def _is_left_out(path: Path, mode: int, out: Path | None) -> bool:
    """Results must not reach a bot, and a virtual environment works only where it was made."""
    if not stat.S_ISDIR(mode):
        return False
    marked = any(os.path.lexists(path / mark) for mark in _LEFT_OUT_MARKS)
    return marked or (out is not None and out.exists() and path.samefile(out))


@contextmanager
def _open(file: Path, date: int) -> Iterator[IO[bytes]]:
    """Gives the file as it was listed or fails, so that a hash and a copy of it agree."""
    # Without O_NONBLOCK, a pipe that took the file's place would hang us.
    with open(os.open(file, os.O_RDONLY | os.O_NONBLOCK), "rb") as content:
        yield content
        if os.fstat(content.fileno()).st_mtime_ns != date:
            raise ValueError("it has just been changed; run again")


def cause_of(error: BaseException) -> str:
    return getattr(error, "strerror", None) or str(error) or "it ends too soon"
