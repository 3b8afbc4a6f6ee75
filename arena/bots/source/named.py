"""The files beyond its source that a bot's commands and code name, such as its weights."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from arena.bots.process.launch import is_python
from arena.bots.source import generated
from arena.bots.source.entries import Entry
from arena.bots.source.version import home_of, imported
from arena.model.settings import Entrant

_QUOTED = re.compile(r"""["'`]([^"'`\n\0]{1,200})["'`]""")
_WORD = re.compile(r"(?<![\w./-])[\w.][\w./-]{0,200}")
_UPWARD = re.compile(r"\.\./[\w./-]{1,200}")
_MOST_BYTES_SEARCHED = 2**20
# A word in a script may be the name of a huge folder by chance.
_MOST_FILES, _MOST_BYTES = 1000, 64 * 2**20


def named_files(entrant: Entrant, source: list[Entry]) -> set[Path]:
    """Those that exist, with the files of each small folder that is named."""
    if (home := home_of(entrant)) is None:
        return set()
    if entrant.source is None:  # A program on the PATH is all that there is of it.
        program = None if is_python(entrant.command[0]) else shutil.which(entrant.command[0])
        return {Path(program)} if program else set()
    home = home.resolve()
    start = (entrant.directory or home).resolve()
    words = (*entrant.command[1:], *entrant.build[1:])
    files = _found((part for w in words for part in re.split("[=:]", w)), [start], home)
    own = {home / entry.path for entry in source}
    if entrant.source.is_dir():
        for file in (home / entry.path for entry in source if entry.path.count("/") < 2):
            names = (_WORD if file.suffix == ".sh" else _UPWARD).findall(_text(file))
            files |= _found(names, [file.parent], home)
        return files - own
    bases = [start, entrant.source.resolve().parent]
    waiting, searched = set(own), set[Path]()
    while waiting:
        searched.add(file := waiting.pop())
        found = _found(_names_in(file), [*bases, file.parent], home)
        files |= found
        waiting |= {path for path in found if generated.is_code(path.name)} - searched
    return files - own


def _names_in(file: Path) -> Iterator[str]:
    text = _text(file)
    if not generated.is_code(file.name):  # A compiled program has its texts with no quotes.
        beside = islice(os.listdir(file.parent), _MOST_FILES)
        yield from (name for name in beside if "." in name[1:] and name in text)
        return
    quoted = [name for name in _QUOTED.findall(text) if not name.startswith("/")]
    yield from quoted + (_WORD.findall(text) if file.suffix == ".sh" else [])
    yield from (name + file.suffix for name in quoted if name.startswith("."))  # require("./lib")
    yield from (f"{module.lstrip('.').replace('.', '/')}.py" for module in imported(file))


def _text(file: Path) -> str:
    with file.open("rb") as opened:
        return opened.read(_MOST_BYTES_SEARCHED).decode(errors="replace")


def _found(names: Iterable[str], bases: list[Path], home: Path) -> set[Path]:
    files = set[Path]()
    for name in set(names):
        for path in {os.path.normpath(os.path.join(base, name)) for base in bases}:
            if os.path.isfile(path) and not name.startswith(("/bin/", "/usr/", "/proc/", "/sys/")):
                files.add(Path(path))
            elif os.path.isdir(path) and name[:1] != "/" and not home.is_relative_to(path):
                files.update(small_files(Path(path)))
    return {f for f in files if generated.may_be_source(f.name) and os.access(f, os.R_OK)}


def small_files(path: Path) -> list[Path]:
    """The file, or the folder's files; but none if they are many or large, or are results."""
    if generated.is_output_folder(str(path)) or not generated.may_be_source(path.name):
        return []
    inside = (Path(parent, name) for parent, names in generated.walk(str(path)) for name in names)
    files = [path] if os.path.isfile(path) else list(islice(inside, _MOST_FILES + 1))
    sizes = {file: file.stat().st_size for file in files if os.path.isfile(file)}
    return list(sizes) if len(files) <= _MOST_FILES and sum(sizes.values()) <= _MOST_BYTES else []
