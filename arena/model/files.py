"""Writing a file in one step."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from arena.model.errors import writing


@contextmanager
def whole(path: Path, *, private: bool = False, durable: bool = True) -> Iterator[IO[bytes]]:
    """Replaces `path` with what is written inside. If that fails, the old file is left as it was.

    Only its owner can read a `private` file. A `durable` one survives a power cut.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".arena-{secrets.token_hex(4)}~")
    try:
        with writing(path), _draft(draft, 0o600 if private else 0o666) as file:
            yield file
            file.flush()
            if durable:
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _draft(path: Path, mode: int) -> Iterator[IO[bytes]]:
    """Where the system can do so, it gets its name only at the end, so a kill leaves nothing."""
    try:
        nameless = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, mode)
    except (AttributeError, OSError):
        with open(path, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
        return
    with open(nameless, "wb") as file:
        yield file
        # Python follows the link only if it is given a descriptor, which this path doesn't use.
        os.link(f"/proc/self/fd/{nameless}", path, src_dir_fd=nameless)
