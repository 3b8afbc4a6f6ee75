"""A bot's version: a hash of how it is run and of its source, wherever that lies."""

import ast
import hashlib
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from string import digits

from arena.bots.source import generated
from arena.bots.source.entries import Entry, digest, file_entry
from arena.model.settings import Entrant

_OUTPUT_FOLDERS = ("target", "build", "dist")
_OBJECT_ENDINGS = (".o", ".class")

BUILTIN_REVISIONS = {"random": 0, "greedy": 0, "search": 0, "level": 0}
"""Add one when a built-in's play changes. tests/bots/test_builtin_versions.py fails until then."""


def version(entrant: Entrant, entries: list[Entry]) -> str:
    games = sorted(entrant.games) if entrant.games is not None else None
    words = [_without_home(word, entrant) for word in (*entrant.command, "\0", *entrant.build)]
    described = ascii((words, games, entrant.protocol, digest(hashed(entrant, entries))))
    if entrant.rules:  # only then, so that other bots keep their stored versions
        described += "rules"
    if revision := BUILTIN_REVISIONS.get((entrant.builtin or "").rstrip(digits)):
        described += f" revision {revision}"
    return with_own_terms(_hash(described), entrant)


def with_own_terms(of_code: str, entrant: Entrant) -> str:
    """With another clock or other parameters, the same code is another player."""
    terms = entrant.time, entrant.parameters
    return _hash(ascii((of_code, terms))) if any(terms) else of_code


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def hashed(entrant: Entrant, entries: list[Entry]) -> list[Entry]:
    return [e for e in entries if not (_is_output(entrant, e.path) or e.path.endswith(".log"))]


def home_of(entrant: Entrant) -> Path | None:
    """The folder that the entries of the bot's source are relative to."""
    source, directory = entrant.source, entrant.directory
    if source and source.is_dir():
        return source
    if source is None or (directory and source.is_relative_to(directory)):
        return directory
    return source.parent


def relocated(entrant: Entrant, entries: list[Entry]) -> Entrant:
    """`entrant` with its commands rewritten to run in a copy of `entries`."""
    home = home_of(entrant)
    if home is None:
        return entrant
    copies = {home / entry.path: entry.path for entry in entries}

    def moved(word: str) -> str:
        path = Path(os.path.normpath((entrant.directory or home) / word))
        if path not in copies or copies[path] == os.path.normpath(word):
            return word
        return f"./{copies[path]}"

    command, build = tuple(map(moved, entrant.command)), tuple(map(moved, entrant.build))
    return replace(entrant, command=command, build=build)


def _without_home(word: str, entrant: Entrant) -> str:
    home = home_of(entrant)
    return (word.replace(f"{home}/", "") if home and home.name else word).removeprefix("./")


def own_source(entrant: Entrant, out: Path | None) -> list[Entry]:
    """The files of a bot that lies in no archive, without noted output, caches or results."""
    source, home = entrant.source, home_of(entrant)
    if source is None or home is None:
        return []
    if source.is_dir():
        files = {source / path for path in generated.paths(str(source))}
        files |= _prebuilt(entrant, source)
        if out and not source.is_relative_to(out):
            files = {file for file in files if not file.is_relative_to(out)}
    else:
        files = _with_imports(source)
    entries = (file_entry(str(f.relative_to(home)), f) for f in files if os.path.isfile(f))
    return sorted(entries, key=lambda entry: entry.path)


def _prebuilt(entrant: Entrant, folder: Path) -> set[Path]:
    """With no build, the program that the command names is source, wherever it lies."""
    if entrant.build:
        return set()
    program, *arguments = entrant.command
    named = [program, *(word for word in arguments if word.endswith(".jar"))]
    paths = {Path(os.path.normpath((entrant.directory or folder) / word)) for word in named}
    return {path for path in paths if path.is_relative_to(folder) and not path.is_symlink()}


def _is_output(entrant: Entrant, path: str) -> bool:
    """Recognises what a build left that the arena did not run, and so has not noted.

    In doubt a file is source: a needless replay is better than a stale result.
    """
    top, slash, _ = path.partition("/")
    if generated.is_code(path) or any(top in word.split("/") for word in entrant.command):
        return False
    if entrant.build:
        return (bool(slash) and top in _OUTPUT_FOLDERS) or path.endswith(_OBJECT_ENDINGS)
    return bool(slash) and top in _OUTPUT_FOLDERS and not entrant.submission


def _with_imports(script: Path) -> set[Path]:
    """A file, and if it is Python, the modules beside it that it imports, and that they do."""
    found, waiting = {script}, [script]
    while waiting:
        for name in {module.partition(".")[0] for module in imported(waiting.pop())} - {""}:
            package = script.parent / name
            modules = [script.parent / f"{name}.py"]
            if os.path.isfile(package / "__init__.py"):
                modules += package.rglob("*.py")
            new = {module for module in modules if os.path.isfile(module)} - found
            found |= new
            waiting += new
    return found


def imported(file: Path) -> Iterator[str]:
    """The dotted names that may be modules. A relative one begins with a dot."""
    if file.suffix != ".py":
        return
    try:
        nodes = ast.walk(ast.parse(file.read_bytes()))
    except (OSError, SyntaxError, ValueError, RecursionError):
        return
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))
