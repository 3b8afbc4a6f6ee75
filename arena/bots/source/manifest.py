"""A bot's `bot.toml`: how to build it and how to run it."""

import os
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from arena.bots.errors import BotFault
from arena.bots.source.contents import hand_in
from arena.bots.source.entries import Entry
from arena.bots.source.layout import MANIFEST, written_manifest
from arena.model.errors import InputError
from arena.model.settings import Defaults, Entrant
from arena.model.tomlfile import MOST_BYTES, TomlTable, read_toml
from referee.registry import game_ids, is_file

_KEYS = ("name", "command", "build", "games", "protocol", "rules")
_ORGANISERS_KEYS = ("sandbox", "limits", "memory_mb", "processes", "disk_mb")


def declared_name(source: Path) -> str | None:
    """The `name` in a folder's or an archive's bot.toml. `prepare` reports any fault."""
    try:
        if os.path.isdir(source):
            return manifest_in(source).text("name") or None
        with hand_in(source, Defaults()) as entries:
            return manifest_among(entries).text("name") or None
    except InputError:
        return None


def manifest_in(folder: Path) -> TomlTable:
    """The bot.toml of a folder that is trusted."""
    if not os.path.isfile(folder / MANIFEST):
        raise BotFault(f"has no {MANIFEST}")
    return replace(read_toml(folder / MANIFEST), file=MANIFEST)


def manifest_among(entries: list[Entry]) -> TomlTable:
    """The bot.toml among what `hand_in` gives."""
    entry = next(entry for entry in entries if entry.path == MANIFEST)
    if entry.kind != "file":
        raise BotFault(f"{MANIFEST} is a {entry.kind}, not a file")
    if entry.size > MOST_BYTES:
        raise BotFault(f"{MANIFEST} is larger than the limit of {MOST_BYTES // 2**20} MB")
    return read_toml(MANIFEST, b"".join(entry.chunks()))


def with_manifest(entrant: Entrant, manifest: TomlTable) -> Entrant:
    """`entrant` with all that its bot.toml says of building and running it."""
    for key in _ORGANISERS_KEYS:
        if key in manifest:
            raise manifest.error(key, "only the organiser can set the sandbox and its limits")
    manifest.allow_only(_KEYS)
    manifest.text("name")
    command = manifest.command("command")
    if command is None:
        raise manifest.error("command", 'is missing; add a line such as command = "python bot.py"')
    stdio = manifest.choice("protocol", ("grpc", "stdio")) == "stdio"
    return replace(
        entrant,
        command=(*command, *entrant.arguments),
        build=manifest.command("build") or (),
        games=_games(manifest),
        protocol="stdio" if stdio else "grpc",
        rules=bool(manifest.flag("rules")),
    )


def manifest_for(entrant: Entrant) -> Entry:
    """The bot.toml that says how `entrant` is run."""
    keys = {key: getattr(entrant, key) for key in _KEYS if key != "name"}
    return written_manifest(keys | {"games": sorted(entrant.games or ())})


def _games(manifest: TomlTable) -> frozenset[str] | None:
    games = manifest.texts("games")
    if games is None:
        return None
    if not games:
        raise manifest.error("games", "is empty; leave it out to play every game")
    for game in games:
        if is_file(game):
            raise manifest.error("games", f"{game!r} is a file; give the id of the game in it")
        # Any other may be a game in one file that this command has not been given.
        if game not in game_ids() and (
            nearest := get_close_matches(game.lower(), game_ids(), 1, 0.8)
        ):
            raise manifest.error("games", f"unknown game {game!r}; did you mean {nearest[0]!r}?")
    return frozenset(games)
