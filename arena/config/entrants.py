"""The bots that a tournament file or the command line lists."""

from collections.abc import Iterator
from dataclasses import replace

from arena.config.bots import entry_from_table
from arena.config.key import Key
from arena.config.keys import Keys
from arena.config.names import with_distinct_names
from arena.config.specs import entrants_from
from arena.config.trust import settled
from arena.model.settings import Defaults, Entrant, Settings
from arena.model.tomlfile import TomlTable

MOST_ENTRANTS = 1000
DEFAULTS_KEYS = {
    "command": Key("What runs a hand-in that has no `bot.toml`."),
    "build": Key("A command to run first, in that hand-in's folder."),
    "protocol": Key(
        '`"grpc"`, or `"stdio"` for [the line protocol](line-protocol.md).', Entrant.protocol
    ),
    "rules": Key(
        "`true` gives each such bot "
        "[a rules service](../guides/looking-ahead.md#the-rules-service) of its own.",
        Defaults.rules,
    ),
}


def with_entrants(settings: Settings, keys: Keys) -> Settings:
    """Adds the field, in seeding order. `--bot` replaces the file's whole field."""
    return replace(
        settings, entrants=tuple(_listed(keys)), defaults=_defaults(keys.table("defaults"))
    )


def _listed(keys: Keys) -> Iterator[Entrant]:
    sandbox, inbox = keys.flag("sandbox"), keys.path("submissions")
    if specs := keys.flags.get("bots"):
        check_size(len(specs), keys)
        yield from entrants_from(specs, sandbox, inbox)
        return
    tables = keys.tables("bots")
    check_size(len(tables), keys)
    entrants = with_distinct_names([entry_from_table(bot, keys.folder) for bot in tables])
    for entrant, bot in zip(entrants, tables, strict=True):
        # The flag comes first, then the bot's own key, then the top of the file.
        own = bot.flag("sandbox")
        yield settled(entrant, sandbox if own is None or "sandbox" in keys.flags else own, inbox)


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
