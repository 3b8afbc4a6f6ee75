"""Whose a bot is, the user's own or a stranger's, and so whether it is confined."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from arena.config.commands import absolute, is_archive
from arena.model.errors import InputError
from arena.model.settings import Defaults, Entrant
from arena.model.tomlfile import MOST_BYTES, read_toml

_INBOX_NAMES = ("inbox", "submissions", "hand-ins", "handins", "uploads")
_KEPT_WITH_RESULTS = ("entrants", "builds", "previous-")


def settled(entrant: Entrant, sandbox: bool | None, inbox: Path | None = None) -> Entrant:
    """A bot that has just been named, with whose it is. `sandbox` is what the user asked for."""
    places = [entrant.source] if entrant.source else list(_named_by_command(entrant))
    stranger = entrant.remote or any(_is_a_strangers(place, inbox) for place in places)
    entrant = with_sandbox(replace(entrant, stranger=stranger), sandbox)
    return _alone(entrant) if entrant.sandboxed else entrant


def with_sandbox(entrant: Entrant, sandbox: bool | None) -> Entrant:
    """A built-in is the arena's own code, so there is nothing to confine."""
    is_ours = entrant.builtin and entrant.source is None
    return entrant if sandbox is None or is_ours else replace(entrant, sandbox=sandbox)


def _named_by_command(entrant: Entrant) -> Iterator[Path]:
    """Where the code may lie that a command such as `java -cp inbox/ash Main` runs."""
    if folder := entrant.directory:
        paths = (absolute(word, folder) for word in (".", *entrant.command[1:]))
        yield from filter(os.path.exists, paths)


def _is_a_strangers(source: Path, inbox: Path | None) -> bool:
    paths = {source, source.resolve()}
    folders = {folder for path in paths for folder in (path, *path.parents)}
    inboxes = {inbox} | {one for f in folders | {Path.cwd()} for one in _inboxes_declared_in(f)}
    return (
        is_archive(source)
        or any(folder.name.lower() in _INBOX_NAMES for folder in folders)
        or any(one.resolve() in folders or one in folders for one in inboxes if one)
        or any(_is_among_results(folder) for folder in folders)
    )


def _is_among_results(path: Path) -> bool:
    """After `--out .`, the user's own bots lie beside the results."""
    is_beside = path.parent == Path.cwd() and not path.name.startswith(_KEPT_WITH_RESULTS)
    return os.path.exists(path.parent / "arena.db") and not is_beside


def _inboxes_declared_in(folder: Path) -> Iterator[Path]:
    """By the tournament files there."""
    with suppress(OSError):
        for file in filter(Path.is_file, folder.glob("*.toml")):
            with suppress(OSError), file.open("rb") as opened:
                if inbox := _inbox_named_in(opened.read(MOST_BYTES + 1)):
                    yield absolute(inbox, folder)


@lru_cache(maxsize=16)
def _inbox_named_in(data: bytes) -> str | None:
    """Each of a file's thousand bots asks this, and most .toml files are not worth parsing."""
    if b"submissions" in data.replace(b"\0", b""):  # as in UTF-16
        with suppress(InputError):
            return read_toml("", data).text("submissions")
    return None


def _alone(entrant: Entrant) -> Entrant:
    """A script goes into the sandbox as a hand-in does: what lies beside it may be a rival's."""
    source, directory = entrant.source, entrant.directory
    if not (source and directory and source.is_file() and source.suffix.lower() == ".py"):
        return entrant
    command = tuple("bot.py" if absolute(w, directory) == source else w for w in entrant.command)
    if "bot.py" not in command:
        return entrant
    return replace(entrant, command=command, directory=None, defaults=Defaults(command=command))
