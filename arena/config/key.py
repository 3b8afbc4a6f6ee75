"""One key of the tournament file, as the manual describes it."""

from typing import NamedTuple


class Key(NamedTuple):
    meaning: str
    """In Markdown. `make docs` copies it to docs/reference/, where its links start from."""
    default: str | int | None = None
    unset: str = "none"
    """What holds without the key, where no value can say it."""
