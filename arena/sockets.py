"""Where a referee listens for the bots that it launches."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def private_address() -> Iterator[str]:
    """A Unix socket's address, in a folder that other users can't enter."""
    # A socket's path must be short, and must pass through every language's URI parser.
    usual = tempfile.gettempdir()
    parent = usual if re.fullmatch(r"[A-Za-z0-9_./-]{1,60}", usual) else "/tmp"
    with tempfile.TemporaryDirectory(prefix="arena-", dir=parent) as folder:
        yield f"unix:{folder}/referee"
