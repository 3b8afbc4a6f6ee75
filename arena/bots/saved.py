"""Keeps each version that is entered in a results folder, so that it can play again.

`entrants/NAME/VERSION.json` says how the bot is run. A hand-in, an archive or a sandboxed bot
also has its files in `VERSION.zip`. Any other has only its path.
"""

import json
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from arena.bots.build.run import build_folder
from arena.bots.errors import BotFault
from arena.bots.prepare import is_copied, reporting_faults, source_of, version_of
from arena.bots.snapshot.data import saved_path
from arena.bots.source.archives import write_zip
from arena.bots.source.entries import remove_folder
from arena.bots.source.version import version
from arena.model.files import whole
from arena.model.settings import Entrant

# These, and every field that is a flag, are stored as they are.
_KEYS = (
    "command",
    "build",
    "protocol",
    "time",
    "parameters",
    *(f.name for f in fields(Entrant) if f.type is bool),
)


def save(entrant: Entrant, out: Path) -> None:
    """Keeps a prepared entrant's version in the results folder `out`, unless it is there."""
    path = saved_path(out, entrant.name, entrant.version, ".json")
    copied = entrant.source is not None and is_copied(entrant)
    described = {key: getattr(entrant, key) for key in _KEYS} | {
        "games": entrant.games and sorted(entrant.games),
        "source": None if copied else entrant.source,
        "directory": None if copied else entrant.directory,
        "zipped": copied,
        "sandboxed": entrant.sandboxed,
    }
    data = json.dumps(described, default=str, indent=2).encode()
    with reporting_faults(entrant, None):
        if copied and not path.with_suffix(".zip").exists():
            with source_of(entrant, out) as (_, entries), whole(path.with_suffix(".zip")) as file:
                write_zip(entries, file)
                if version(entrant, entries) != entrant.version:
                    raise BotFault("changed while it was being read; run again")
        if not path.exists() or path.read_bytes() != data:
            with whole(path) as file:
                file.write(data)


def how_saved(out: Path, name: str, version: str) -> dict[str, Any]:
    """What `save` wrote of this version; empty if that is not there."""
    try:
        return dict(json.loads(saved_path(out, name, version, ".json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def saved_entrant(out: Path, name: str, wanted: str) -> Entrant:
    """The entrant that `prepare` turns into the version `wanted`, in any results folder."""
    path = saved_path(out, name, wanted, ".json")
    described = how_saved(out, name, wanted)
    try:
        source = path.with_suffix(".zip") if described["zipped"] else described["source"]
        entrant = Entrant(name=name, **{key: described[key] for key in _KEYS if key in described})
        entrant = replace(
            entrant,
            stranger=described.get("stranger", described["zipped"] or entrant.remote),
            # Leave to run unconfined is for one run only.
            sandbox=described["sandboxed"] or None,
            command=tuple(entrant.command),
            build=tuple(entrant.build),
            parameters=tuple((name, value) for name, value in entrant.parameters),
            games=described["games"] and frozenset(described["games"]),
            source=source and Path(source),
            directory=described["directory"] and Path(described["directory"]),
        )
    except (KeyError, TypeError):
        raise BotFault(f"{out} has no copy of the version of {name} that played there") from None
    if entrant.protocol == "in-process":
        raise BotFault(f"{name} played in process, so {out} has no copy of it")
    if version_of(entrant, out) != wanted:
        raise BotFault(f"{entrant.source or name} has changed since {name} played in {out}")
    return entrant


def saved_files(out: Path, name: str, wanted: str) -> Path | None:
    """A zip of the files that played; None for a bot that ran where it lay."""
    path = saved_path(out, name, wanted, ".zip")
    return path if path.is_file() else None


def forget(out: Path, name: str, unwanted: str) -> None:
    """Removes all that is kept of a version, its builds included."""
    for suffix in (".json", ".data.json", ".zip"):
        saved_path(out, name, unwanted, suffix).unlink(missing_ok=True)
    for sandboxed in (True, False):
        folder = build_folder(Entrant(name=name, version=unwanted, sandbox=sandboxed), out)
        folder.with_name(f"{folder.name}.done").unlink(missing_ok=True)
        remove_folder(folder)
