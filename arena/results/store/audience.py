"""Who the results are read for, and what they may not see."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import NamedTuple

from arena.model.text import counted, listed
from referee.record import Record


@dataclass(frozen=True)
class Audience:
    """The organiser, one entrant, or the public."""

    entrant: str | None = None
    is_organiser: bool = False

    def owns(self, bot: str) -> bool:
        return self.is_organiser or bot == self.entrant


ORGANISER = Audience(is_organiser=True)
PUBLIC = Audience()


class Absences(NamedTuple):
    """How many don't play. Everybody may know this, but not who they are."""

    left_out: int
    missing: int
    withdrawn: int

    @property
    def words(self) -> str:
        """A sentence, or nothing if all play."""
        nouns = ("hand-in", "hand-in", "entrant")
        parts = [
            f"{counted(number, noun)} {'was' if number == 1 else 'were'} {fate.replace('_', ' ')}"
            for number, noun, fate in zip(self, nouns, self._fields, strict=True)
            if number
        ]
        return f"{listed(parts)}." if parts else ""


def redacted(record: Record, errors_of: Container[str], notes_of: Container[str]) -> Record:
    """With only these bots' error texts and notes. The text of a loss on time quotes no bot."""
    forfeits = (
        one
        if one.reason == "timeout" or record.bots[one.seat] in errors_of
        else replace(one, detail="")
        for one in record.forfeits
    )
    notes = (note for note in record.notes if record.bots[note.seat] in notes_of)
    return replace(record, forfeits=tuple(forfeits), notes=tuple(notes))
