"""The folder of submissions. Nothing that one entrant puts there can stop the others."""

import os
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from arena.bots.source.manifest import MANIFEST
from arena.config.names import name_fault, name_key
from arena.config.specs import is_zip
from arena.model.settings import Entrant


def read_inbox(
    inbox: Path, listed: Iterable[Entrant], sandboxed: bool
) -> tuple[list[Entrant], list[str]]:
    """The entrants in order of name, and a warning for each thing that is left out."""
    owners = {name_key(bot.name): f"the bot {bot.name!r} in [[bots]]" for bot in listed}
    entrants, warnings = [], []
    for path in sorted(inbox.iterdir(), key=lambda path: (name_key(path.name), path.name)):
        if path.name.startswith(".") and os.path.isfile(path):
            continue  # Such as .DS_Store and .gitkeep, which nobody submitted.
        name = unicodedata.normalize("NFC", path.stem if is_zip(path) else path.name)
        fault = _fault(path) or name_fault(name)
        if not fault and name_key(name) in owners:
            fault = f"its name is taken by {owners[name_key(name)]}; rename or remove one"
        if fault:
            warnings.append(f"{inbox.name}/{path.name} is left out: {fault}")
            continue
        owners[name_key(name)] = f"{inbox.name}/{path.name}"
        entrants.append(Entrant(name=name, source=path, submission=True, sandboxed=sandboxed))
    return entrants, warnings


def _fault(path: Path) -> str | None:
    if is_zip(path):
        return None
    if not os.path.isdir(path):
        return "it is not a folder or a .zip"
    if not os.access(path, os.R_OK | os.X_OK):
        return "it can't be read"
    if not os.path.lexists(path / MANIFEST):
        return f"it has no {MANIFEST} at its top"
    return None
