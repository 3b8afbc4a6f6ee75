"""A bot's version: a hash of how it is run and of its source, wherever that lies."""

import ast
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from arena.hosting import ownfiles
from arena.hosting.contents import Entry, file_entry
from arena.settings import Entrant

_OUTPUT_FOLDERS = ("target", "build", "dist")
_OBJECT_ENDINGS = (".o", ".class")


def version(entrant: Entrant, source_digest: str) -> str:
    games = sorted(entrant.games) if entrant.games is not None else None
    recipe = (portable(entrant.command, entrant), portable(entrant.build, entrant))
    described = ascii((recipe, games, entrant.protocol, source_digest))
    return hashlib.sha256(described.encode()).hexdigest()[:16]


def home_of(entrant: Entrant) -> Path | None:
    """The folder that the entries of the bot's source are relative to."""
    source, directory = entrant.source, entrant.directory
    if source is None or (directory and source.is_relative_to(directory)):
        return directory
    return source if source.is_dir() else source.parent


def portable(command: tuple[str, ...], entrant: Entrant) -> tuple[str, ...]:
    """`command` as it would be written to run in `home_of(entrant)`, wherever that is moved."""
    home, directory = home_of(entrant), entrant.directory
    if home is None or entrant.source is None:
        return command

    def moved(word: str) -> str:
        path = Path(os.path.normpath((directory or home) / word))
        if (os.path.isabs(word) or directory not in (None, home)) and path.is_relative_to(home):
            return f"./{path.relative_to(home)}" if os.path.exists(path) else word
        return word

    return tuple(moved(word) for word in command)


def own_source(entrant: Entrant, out: Path | None) -> list[Entry]:
    """The source of a bot that runs in place, without output, caches or results."""
    source, home = entrant.source, home_of(entrant)
    if source is None or home is None:
        return []
    if source.is_dir():
        paths = ownfiles.paths(str(source))
        files = {source / path for path in paths if not _is_output(entrant, source, path)}
        if out and not source.is_relative_to(out):
            files = {file for file in files if not file.is_relative_to(out)}
    else:
        files = _with_imports(source)
    entries = (file_entry(str(f.relative_to(home)), f) for f in files if os.path.isfile(f))
    return sorted(entries, key=lambda entry: entry.path)


def _is_output(entrant: Entrant, folder: Path, path: str) -> bool:
    """Recognises what a build left that the arena did not run, and so has not noted."""
    if ownfiles.is_code(path):
        return False
    top, slash, _ = path.partition("/")
    in_output_folder = bool(slash) and top in _OUTPUT_FOLDERS
    if entrant.build:
        return (
            in_output_folder or path.endswith(_OBJECT_ENDINGS) or _is_built(entrant, folder, path)
        )
    # With no build, what the command runs is all the source that we have.
    return in_output_folder and not any(top in word for word in entrant.command)


def _is_built(entrant: Entrant, folder: Path, path: str) -> bool:
    """Whether this is the compiled program that the command runs."""
    if path != os.path.normpath(entrant.command[0]) or not os.path.isfile(folder / path):
        return False
    with open(folder / path, "rb") as file:
        return b"\0" in file.read(16)


def _with_imports(script: Path) -> set[Path]:
    """A file, and if it is Python, the modules beside it that it imports, and that they do."""
    found, waiting = {script}, [script]
    while waiting:
        for name in _imported(waiting.pop()):
            package = script.parent / name
            modules = [script.parent / f"{name}.py"]
            if os.path.isfile(package / "__init__.py"):
                modules += package.rglob("*.py")
            new = {module for module in modules if os.path.isfile(module)} - found
            found |= new
            waiting += new
    return found


def _imported(file: Path) -> Iterator[str]:
    if file.suffix != ".py":
        return
    try:
        nodes = ast.walk(ast.parse(file.read_bytes()))
    except (OSError, SyntaxError, ValueError, RecursionError):
        return
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]
