"""The bots that a tournament file or the command line lists."""

from dataclasses import replace

from arena.config.advice import beyond_the_sandbox, unsandboxed_hand_ins
from arena.config.bots import entry_from_table, has_own_folder
from arena.config.commands import absolute
from arena.config.keys import Keys
from arena.config.names import Entry, with_distinct_names
from arena.config.specs import entries_from
from arena.model.settings import Defaults, Entrant, Settings
from arena.model.tomlfile import TomlTable

MOST_ENTRANTS = 1000
DEFAULTS_KEYS = ("command", "build", "protocol", "rules")


def with_entrants(settings: Settings, keys: Keys, no_sandbox: bool) -> Settings:
    """Adds the field, in seeding order. `--bot` replaces the file's whole field."""
    sandbox = False if no_sandbox else keys.flag("sandbox")
    listed = _listed(keys, bool(sandbox))
    if no_sandbox:
        listed = [replace(entrant, sandboxed=False) for entrant in listed]
    warnings = list(settings.warnings)
    if sandbox:
        warnings += beyond_the_sandbox(listed)
    elif sandbox is None and "bots" in keys.flags:
        warnings += unsandboxed_hand_ins(listed, keys.path("submissions"))
    return replace(
        settings,
        entrants=tuple(listed),
        warnings=tuple(warnings),
        defaults=_defaults(keys.table("defaults")),
        sandbox=sandbox is not False,
    )


def _listed(keys: Keys, sandbox: bool) -> list[Entrant]:
    if specs := keys.flags.get("bots"):
        check_size(len(specs), keys)
        return with_distinct_names([_entry(entry, sandbox) for entry in entries_from(specs)])
    tables = keys.tables("bots")
    check_size(len(tables), keys)
    return with_distinct_names([entry_from_table(bot, keys.folder, sandbox) for bot in tables])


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


def _defaults(table: TomlTable) -> Defaults:
    return Defaults(
        command=table.command("command") or (),
        build=table.command("build") or (),
        protocol=table.choice("protocol", ("grpc", "stdio")),
        rules=bool(table.flag("rules")),
    )


def check_size(entrants: int, keys: Keys) -> None:
    if entrants > MOST_ENTRANTS:
        raise keys.error("bots", f"{entrants:,} entrants are over the limit of {MOST_ENTRANTS:,}")
