"""The `[[bots]]` of a tournament file."""

import os
from dataclasses import replace
from pathlib import Path

from arena.bots.source.manifest import with_manifest
from arena.config.commands import absolute, builtin_entrant, command_entrant, is_archive
from arena.config.key import Key
from arena.config.names import Entry
from arena.config.own_clocks import own_time
from arena.config.specs import packaged_entrant
from arena.model.errors import InputError
from arena.model.settings import BUILTINS, Entrant
from arena.model.tomlfile import TomlTable

_WITH_COMMAND = ("build", "games", "protocol", "rules")
BOT_KEYS = {
    "name": Key(
        "Up to 100 printable characters. Names must differ by more than case. The default "
        "comes from the built-in, the `bot.toml`, the folder or the script. A default that "
        "repeats is numbered: `random`, `random-2`.",
        unset="from the bot",
    ),
    "builtin": Key(
        'A [built-in opponent](opponents.md), such as `"random"`, `"greedy"` or `"level3"`.'
    ),
    "remote": Key("`true` for a bot that its owner starts elsewhere.", False),
    "command": Key(
        "What runs the bot: a list of words, or a string that is split as a shell would split"
        " it. No shell runs it. `python` is the interpreter that runs `arena`."
    ),
    "dir": Key(
        "Without `command`: a folder or zip whose `bot.toml` says how to build and run the "
        "bot. With `command`: the folder that the command runs in.",
        unset="the file's folder",
    ),
    "sandbox": Key(
        "`true` confines this bot, and `false` does not. It overrides the top of the file.",
        unset="as at the top",
    ),
    "time": Key(
        "[This bot's own clock](tournament-file.md#a-clock-for-one-bot).",
        unset="as at the top; a level has no clock",
    ),
    "build": Key("A command to run in `dir` first. It needs `command` and `dir`."),
    "games": Key(
        "The games that the bot plays. It forfeits the rest. It needs `command`.", unset="all"
    ),
    "protocol": Key(
        '`"grpc"`, or `"stdio"` for [the line protocol](line-protocol.md). It needs `command`.',
        Entrant.protocol,
    ),
    "rules": Key(
        "`true` gives the bot [a rules service](../guides/looking-ahead.md#the-rules-service) of "
        "its own. It needs `command`.",
        Entrant.rules,
    ),
}


def entry_from_table(bot: TomlTable, folder: Path) -> Entry:
    """`folder` holds the tournament file."""
    entrant = _entrant(bot, folder)
    if bot.flag("sandbox") and (entrant.builtin or entrant.remote):
        raise bot.error("sandbox", "can't be set for a built-in or a remote bot")
    if "time" in bot:
        try:
            entrant = replace(entrant, time=own_time(bot.values["time"]))
        except ValueError as error:
            raise bot.error("time", str(error)) from None
    name = bot.text("name")
    if name is not None:
        entrant = replace(entrant, name=name)
    return Entry(entrant, name is not None, f"{bot.file}: {bot.prefix}name")


def _entrant(bot: TomlTable, folder: Path) -> Entrant:
    builtin = bot.choice("builtin", BUILTINS)
    remote = bot.flag("remote")
    command = bot.command("command")
    _check_kind(bot, remote=bool(remote))
    if builtin:
        return builtin_entrant(builtin)
    if remote:
        return Entrant(name="remote", remote=True)
    directory = absolute(bot.text("dir") or ".", folder)
    if command:
        return _launched(bot, command, directory, folder)
    try:
        return packaged_entrant(directory)
    except InputError as error:
        raise bot.error("dir", str(error)) from None


def _check_kind(bot: TomlTable, remote: bool) -> None:
    kinds = [key for key in ("builtin", "command", "dir") if key in bot]
    if remote:
        kinds.append("remote")
    if not kinds:
        raise bot.error("command", "is missing; give command, dir, builtin or remote = true")
    if len(kinds) > 1 and kinds != ["command", "dir"]:
        raise bot.error(kinds[-1], f"can't be used together with {kinds[0]}")
    for key in _WITH_COMMAND:
        if key in bot and "command" not in bot:
            raise bot.error(key, "goes with command; a folder or zip sets it in its bot.toml")


def _launched(bot: TomlTable, command: tuple[str, ...], directory: Path, folder: Path) -> Entrant:
    if is_archive(directory):
        raise bot.error("command", "can't be given for a zip, whose bot.toml has the command")
    if not os.path.isdir(directory):
        cause = "is not a folder" if os.path.exists(directory) else "does not exist"
        raise bot.error("dir", f"{directory} {cause}")
    # A folder that holds the tournament file is not the bot's own: more rounds are no new version.
    own_folder = not folder.is_relative_to(directory)
    build = bot.command("build") or ()
    if build and not own_folder:
        raise bot.error("build", "needs a folder of the bot's own; set dir")

    if build:
        # Its program need not exist until it has been built.
        entrant = Entrant(name=directory.name, command=command, directory=directory, build=build)
    else:
        try:
            entrant = command_entrant(command, directory)
        except InputError as error:
            raise bot.error("command", str(error)) from None
    if own_folder:
        entrant = replace(entrant, name=directory.name, source=directory)
    # These keys mean here what they mean in a bot.toml.
    keys = {key: bot.values[key] for key in ("command", *_WITH_COMMAND) if key in bot}
    return replace(with_manifest(entrant, replace(bot, values=keys)), command=entrant.command)
