"""Gets the entrants ready to play. A faulty submission is left out, and stops no other."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.bots.prepare import BotFault, prepare, require_sandbox, version_of
from arena.cli.console import say, warn
from arena.model.settings import Entrant, Settings


class Field(NamedTuple):
    settings: Settings
    """With only the entrants that can play, each prepared."""
    left_out: dict[str, str]
    """The others' versions, by name; empty where even that can't be read."""
    seeding: list[str]
    """All the names."""


def prepare_field(settings: Settings, folder: Path, withdrawn: set[str]) -> Field:
    entrants = [entrant for entrant in settings.entrants if entrant.name not in withdrawn]
    if any(entrant.sandboxed for entrant in entrants):
        require_sandbox()
    ready: list[Entrant] = []
    left_out: dict[str, str] = {}
    for entrant in entrants:
        if entrant.source and not entrant.command:
            say(f"Preparing {entrant.name}")
        try:
            ready.append(prepare(entrant, folder, settings.limits))
        except BotFault as fault:
            if not entrant.submission:
                raise
            warn(f"{entrant.name} is left out: {fault}")
            left_out[entrant.name] = ""
            with suppress(BotFault):
                left_out[entrant.name] = version_of(entrant, folder)
    seeding = [entrant.name for entrant in settings.entrants]
    return Field(replace(settings, entrants=tuple(ready)), left_out, seeding)
