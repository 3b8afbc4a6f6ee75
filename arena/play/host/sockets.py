"""Where a referee listens for the bots that it launches."""

import re
import tempfile


def private_folder() -> str:
    """A new folder for a Unix socket, which other users can't enter. The caller removes it."""
    # A socket's path must be short, and must pass through every language's URI parser.
    usual = tempfile.gettempdir()
    parent = usual if re.fullmatch(r"[A-Za-z0-9_./-]{1,60}", usual) else "/tmp"
    return tempfile.mkdtemp(prefix="arena-", dir=parent)
