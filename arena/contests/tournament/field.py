"""Gets the entrants ready to play. A faulty submission is left out, and stops no other."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arena.bots.prepare import BotFault, prepare, require_sandbox, version_of
from arena.model.events import Listener, Note, Warn
from arena.model.settings import Entrant, Limits


class Field(NamedTuple):
    ready: tuple[Entrant, ...]
    """The entrants that can play, each prepared."""
    left_out: dict[str, str]
    """The others' versions, by name; empty where even that can't be read."""
    seeding: list[str]
    """All the names."""


def prepare_field(
    entrants: Sequence[Entrant],
    withdrawn: set[str],
    folder: Path,
    limits: Limits,
    on_event: Listener,
) -> Field:
    playing = [entrant for entrant in entrants if entrant.name not in withdrawn]
    if any(entrant.sandboxed for entrant in playing):
        require_sandbox()
    ready: list[Entrant] = []
    left_out: dict[str, str] = {}
    for entrant in playing:
        if entrant.source and not entrant.command:
            on_event(Note(f"Preparing {entrant.name}"))
        try:
            ready.append(prepare(entrant, folder, limits))
        except BotFault as fault:
            if not entrant.submission:
                raise
            on_event(Warn(f"{entrant.name} is left out: {fault}"))
            left_out[entrant.name] = ""
            with suppress(BotFault):
                left_out[entrant.name] = version_of(entrant, folder)
    return Field(tuple(ready), left_out, [entrant.name for entrant in entrants])
