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
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    opener = partial(os.open, mode=0o600 if private else 0o666)
    try:
        with writing(path), open(draft, "xb", opener=opener) as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
