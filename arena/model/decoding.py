"""Turns the bytes of users' files into text: UTF-8, UTF-16 or Windows-1252."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from arena.model.errors import InputError

LONGEST_LINE = 32_000_000
"""In characters. The longest match that any built-in game allows takes about a third of it."""

_SAMPLE_BYTES = 8 * 2**20
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")

# Stands for bytes that are not text. No decoder gives it for any that are.
_BAD_BYTES = "\udcff"
codecs.register_error("arena.mark", lambda error: (_BAD_BYTES, getattr(error, "end", 0)))


class BadLine(str):
    """Stands for a line that can't be read, and says why."""


def read_lines(file: BinaryIO) -> Iterator[str]:
    """Each line of `file` with its newline, or a `BadLine`. The file is never held whole."""
    buffered = io.BufferedReader(cast(io.RawIOBase, file), _SAMPLE_BYTES)
    text = io.TextIOWrapper(buffered, _encoding(buffered.peek()), errors="arena.mark")
    while line := text.readline(LONGEST_LINE + 1):
        if len(line) > LONGEST_LINE and not line.endswith("\n"):
            yield BadLine(f"the line is longer than the limit of {LONGEST_LINE:,} characters")
            while line and not line.endswith("\n"):
                line = text.readline(_SAMPLE_BYTES)
        elif _BAD_BYTES in line:
            place = line.index(_BAD_BYTES) + 1
            yield BadLine(f"broken text: character {place} is not UTF-8, UTF-16 or Windows-1252")
        else:
            yield line.lstrip("\ufeff")  # files that were joined have a byte order mark each


def checked_lines(file: BinaryIO) -> Iterator[str]:
    """Like `read_lines`, but a bad line raises `InputError`."""
    for number, line in enumerate(read_lines(file), 1):
        if isinstance(line, BadLine):
            raise InputError(f"line {number}: {line}")
        yield line


@contextmanager
def text_file(path: Path | str, most_mb: int, data: bytes | None = None) -> Iterator[list[str]]:
    """The lines of a small file, or of its `data`. Each `InputError` inside gets its name."""
    try:
        if data is None:
            with open(path, "rb") as file:
                data = file.read(most_mb * 2**20 + 1)
        if len(data) > most_mb * 2**20:
            raise InputError(f"is larger than the limit of {most_mb} MB")
        if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
            raise InputError("is a workbook or a document; save it as CSV or plain text")
        yield list(checked_lines(io.BytesIO(data)))
    except OSError as error:
        raise InputError(f"{path}: can't be read: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _encoding(sample: bytes) -> str:
    import chardet

    found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=_SAMPLE_BYTES)
    # UTF-8 is the default, for a sample that shows nothing.
    return (found["encoding"] or "ascii").replace("ascii", "utf-8")
