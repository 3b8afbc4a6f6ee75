"""A ladder's rules, and the words that all its parts share."""

from dataclasses import dataclass
from datetime import datetime

LADDER = "ladder"
"""A ladder's `kind`, which also stands in place of a pairing's name."""
UPLOADS = "uploads"
"""The folder of those that have no verdict yet."""
CHALLENGE_STAGE = 1
"""The stage of a match that an entrant asked for. Rated matches are in stage 0."""
PROVISIONAL_MATCHES = 30
"""A version is provisional in a game until it has this many rated matches."""
FORFEITS_TO_BENCH = 5
"""A version is benched for a game once it has failed this many matches in a row."""
PROVISIONAL, BENCHED = "provisional", "benched"
"""The marks that a row of the standings may have."""


@dataclass(frozen=True, kw_only=True)
class LadderRules:
    """The tournament file's `[ladder]`. Every count is for each entrant."""

    closes: datetime | None = None
    uploads_per_hour: int = 10
    challenges_per_hour: int = 10
    upload_mb: int = 50
    keep_versions: int = 10
    """How many of the latest accepted versions keep their files, to go back to."""
    url: str | None = None
    """Where entrants reach the ladder, if not where it listens."""

    def is_closed(self, now: float) -> bool:
        return self.closes is not None and now > self.closes.timestamp()
