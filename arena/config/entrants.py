"""Who enters: the bots that are listed, and those that are handed in."""

import os
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from arena.bots.errors import MACHINE_ERRNOS, BotFault
from arena.bots.source.archives import is_archive_name
from arena.config.advice import beyond_the_sandbox, unsandboxed_hand_ins
from arena.config.bots import entry_from_table, has_own_folder
from arena.config.commands import absolute
from arena.config.names import Entry, with_distinct_names
from arena.config.specs import Players, entries_from
from arena.course.inbox import hand_in_entrant, read_inbox
from arena.course.roster import Roster, read_roster
from arena.model.errors import InputError, WorkError
from arena.model.settings import Defaults, Entrant, Settings
from arena.model.tomlfile import TomlTable

MOST_ENTRANTS = 1000
DEFAULTS_KEYS = ("command", "build", "protocol", "rules")

Holder = Callable[[str], TomlTable]
"""Gives the table that has the last word on a key: the flags, or the file's top."""


def with_entrants(
    settings: Settings, holder: Holder, folder: Path, specs: Players, no_sandbox: bool
) -> Settings:
    """Adds the field, in seeding order. `--bot` replaces the file's whole field."""
    sandbox = False if no_sandbox else holder("sandbox").flag("sandbox")
    listed = _listed(holder("bots"), folder, specs, bool(sandbox))
    if no_sandbox:
        listed = [replace(entrant, sandboxed=False) for entrant in listed]
    inbox = _path(holder, "submissions", folder)
    warnings = list(settings.warnings)
    if sandbox:
        warnings += beyond_the_sandbox(listed)
    elif sandbox is None:
        warnings += unsandboxed_hand_ins(listed if specs else (), inbox)
    roster_file = None if specs else _path(holder, "roster", folder)
    roster = _roster(roster_file, holder("roster")) if roster_file else None
    settings = replace(
        settings,
        entrants=tuple(listed),
        warnings=tuple(warnings),
        defaults=_defaults(holder("defaults").table("defaults")),
        sandbox=sandbox is not False,
        roster=tuple(roster.names if roster else ()),
        roster_ids=tuple(roster.ids if roster else ()),
    )
    if specs or inbox is None:
        return settings
    return _with_hand_ins(settings, inbox, roster, holder("submissions"))


def _listed(top: TomlTable, folder: Path, specs: Players, sandbox: bool) -> list[Entrant]:
    if specs:
        _check_size(len(specs), "--bot")
        return with_distinct_names([_entry(entry, sandbox) for entry in entries_from(specs)])
    tables = top.tables("bots")
    _check_size(len(tables), f"{top.file}: bots")
    return with_distinct_names([entry_from_table(bot, folder, sandbox) for bot in tables])


def _entry(entry: Entry, sandbox: bool) -> Entry:
    return entry._replace(entrant=_sandboxed(entry.entrant)) if sandbox else entry


def _sandboxed(entrant: Entrant) -> Entrant:
    """As it is, if it has no files that a sandbox could show it."""
    source, directory = entrant.source, entrant.directory
    if has_own_folder(entrant) or (source and source.is_file() and source.suffix != ".py"):
        return replace(entrant, sandboxed=True)
    if source is None or directory is None:
        return entrant
    # A script goes in alone, as a hand-in does: what it imports may be a rival's.
    command = tuple("bot.py" if absolute(w, directory) == source else w for w in entrant.command)
    if "bot.py" not in command:
        return entrant
    alone = Defaults(command=command)
    return Entrant(name=entrant.name, source=source, defaults=alone, sandboxed=True)


def _with_hand_ins(
    settings: Settings, path: Path, roster: Roster | None, top: TomlTable
) -> Settings:
    if not (os.path.isdir(path) or (os.path.isfile(path) and is_archive_name(path.name))):
        raise top.error("submissions", f"there is no folder, zip or tar {path}")
    try:
        inbox = read_inbox(path, settings.entrants, roster)
    except OSError as error:
        if error.errno in MACHINE_ERRNOS:
            where = error.filename or tempfile.gettempdir()
            raise WorkError(f"can't take in {path}: {error.strerror}: {where}") from None
        where = error.filename or path
        raise top.error("submissions", f"{where} can't be read: {error.strerror}") from None
    except BotFault as fault:
        raise top.error("submissions", f"{path} {fault}") from None
    _check_size(len(settings.entrants) + len(inbox.uploads), f"{top.file}: submissions")
    submitted = [
        hand_in_entrant(name, paths[0], settings.defaults, settings.sandbox)
        for name, paths in inbox.uploads.items()
    ]
    return replace(
        settings,
        entrants=(*settings.entrants, *submitted),
        earlier_uploads={name: paths[1:] for name, paths in inbox.uploads.items() if paths[1:]},
        left_out=tuple(inbox.left_out),
    )


def _path(holder: Holder, key: str, folder: Path) -> Path | None:
    text = holder(key).text(key)
    return None if text is None else absolute(text, folder)


def _roster(path: Path, top: TomlTable) -> Roster:
    try:
        return read_roster(path)
    except InputError as error:
        raise top.error("roster", str(error)) from None


def _defaults(table: TomlTable) -> Defaults:
    return Defaults(
        command=table.command("command") or (),
        build=table.command("build") or (),
        protocol=table.choice("protocol", ("grpc", "stdio")),
        rules=bool(table.flag("rules")),
    )


def _check_size(entrants: int, where: str) -> None:
    if entrants > MOST_ENTRANTS:
        raise InputError(f"{where}: {entrants:,} entrants are over the limit of {MOST_ENTRANTS:,}")
