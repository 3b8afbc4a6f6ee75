"""A bot as it is written on the command line: `[NAME=]BOT`."""

import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from arena.bots.source.archives import without_archive_suffix
from arena.bots.source.layout import MANIFEST
from arena.bots.source.manifest import declared_name
from arena.config.commands import absolute, builtin_entrant, command_entrant, is_archive, is_program
from arena.config.names import Entry, with_distinct_names
from arena.config.trust import settled
from arena.model.errors import InputError
from arena.model.settings import BUILTINS, LEVELS, Defaults, Entrant

Player = str | os.PathLike[str] | Callable[[], Any]
Players = Sequence[Player] | Mapping[str, Player]

_KINDS = (
    "a bot is a built-in (random, greedy, search, level1 to level10), a .py file, "
    f"a folder or zip with a {MANIFEST}, the word remote, or a quoted command"
)


def entrant_from_spec(spec: str, sandbox: bool | None = None) -> Entrant:
    """The entrant that `spec` stands for. Paths are relative to the working directory."""
    return entrants_from([spec], sandbox)[0]


def entrants_from(
    players: Players, sandbox: bool | None, inbox: Path | None = None
) -> list[Entrant]:
    if isinstance(players, Mapping):
        named = [(name, _entry_from_player(player)) for name, player in players.items()]
        entries = [Entry(replace(e.entrant, name=str(name)), True, e.where) for name, e in named]
    elif isinstance(players, str) or not isinstance(players, Sequence):
        raise InputError(f"bots must be a list, or a dict by name, not {players!r}")
    else:
        entries = [_entry_from_player(player) for player in players]
    return [settled(entrant, sandbox, inbox) for entrant in with_distinct_names(entries)]


def _entry_from_player(player: Player) -> Entry:
    if isinstance(player, str | os.PathLike):
        return entry_from_spec(player if isinstance(player, str) else os.path.abspath(player))
    if not callable(player) or (isinstance(player, type) and not hasattr(player, "act_batch")):
        raise InputError(
            f"{player!r} is not a player: give a subclass of Bot itself, a function that makes "
            "one, a path, or a BOT as on the command line"
        )
    name = getattr(getattr(player, "func", player), "__name__", "bot").strip("<>")
    return Entry(Entrant(name=name, protocol="in-process", make_bot=player), False, f"bot {name!r}")


def entry_from_spec(spec: str, folder: Path | None = None) -> Entry:
    where = f"bot {spec!r}"
    here = folder or Path.cwd()
    name, bot = _split(spec, here)
    try:
        entrant = _entrant(bot, here)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    if name is None:
        return Entry(entrant, False, where)
    return Entry(replace(entrant, name=name), True, where)


def packaged_entrant(source: Path) -> Entrant:
    """A folder or a zip, whose bot.toml is read when it is prepared."""
    if os.path.isdir(source):
        if not os.path.lexists(source / MANIFEST):
            raise InputError(f"{source} has no {MANIFEST} to say how to run it")
        return Entrant(name=declared_name(source) or source.name, source=source)
    if is_archive(source):
        name = declared_name(source) or without_archive_suffix(source.name)
        return Entrant(name=name, source=source)
    cause = "is not a folder, a zip or a tar" if os.path.exists(source) else "does not exist"
    raise InputError(f"{source} {cause}")


def hand_in_entrant(
    name: str, path: Path, defaults: Defaults | None = None, sandboxed: bool | None = True
) -> Entrant:
    """An untrusted source file, folder or archive. `prepare` reads it, and reports its faults."""
    source, defaults = Path(os.path.abspath(path)), defaults or Defaults()
    return Entrant(name=name, source=source, defaults=defaults, submission=True, sandbox=sandboxed)


def _split(spec: str, here: Path) -> tuple[str | None, str]:
    # A name may itself begin with `=`.
    at = spec.find("=", 1)
    if at < 0 or os.path.exists(here / spec) or _begins_a_command(spec[:at], here):
        return None, spec
    return spec[:at].strip(), spec[at + 1 :].strip()


def _begins_a_command(text: str, here: Path) -> bool:
    """Tells `python bot.py --depth` (=3) from the name in `My Bot` (=random)."""
    words = text.split()
    if len(words) < 2:
        return False
    if words[0] == "env" or os.path.isfile(words[0]):
        return True
    if _has_manifest(here / words[0]) and ("/" in words[0] or words[-1].startswith("-")):
        return True
    return is_program(words[0], here) and any(
        word.startswith("-") or os.path.isfile(word) for word in words[1:]
    )


def _entrant(bot: str, here: Path) -> Entrant:
    # `level1` is also a likely name for a folder of one's own.
    if bot in BUILTINS and not (bot in LEVELS and _has_manifest(here / bot)):
        return builtin_entrant(bot)
    if bot == "remote":
        return Entrant(name=bot, remote=True)
    if not bot.strip():
        raise InputError(f"is empty; {_KINDS}")
    if os.path.exists(path := absolute(bot, here)):
        return _at_path(path)
    try:
        words = tuple(shlex.split(bot))
    except ValueError as error:
        raise InputError(f"is neither a file nor a valid command: {error}".lower()) from None
    if not words or (len(words) == 1 and not is_program(words[0], here)):
        raise InputError(_not_found(bot))
    if words[0] and _has_manifest(path := absolute(words[0], here)) and not _runs(words[0], here):
        return replace(_at_path(path), arguments=words[1:])
    return command_entrant(words, here)


def _has_manifest(path: Path) -> bool:
    return is_archive(path) or os.path.isfile(path if path.name == MANIFEST else path / MANIFEST)


def _runs(word: str, here: Path) -> bool:
    """`python bot.py` is a command, even beside a bot's folder that is called python."""
    return "/" not in word and is_program(word, here)


def _at_path(path: Path) -> Entrant:
    if path.name == MANIFEST:
        return packaged_entrant(path.parent)
    if path.is_dir() or is_archive(path):
        return packaged_entrant(path)
    if path.suffix.lower() == ".py":
        script = f"./{path.name}" if path.name.startswith("-") else path.name
        return command_entrant(("python", script), path.parent)
    return command_entrant((f"./{path.name}",), path.parent)


def _not_found(bot: str) -> str:
    if "/" in bot or "." in bot:
        return "no such file or folder"
    nearest = get_close_matches(bot.lower(), [*BUILTINS, "remote"], n=1)
    advice = f"did you mean {nearest[0]!r}?" if nearest else _KINDS
    return f"no such built-in, file, folder or executable; {advice}"
