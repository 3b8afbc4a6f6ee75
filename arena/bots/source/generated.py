"""Tells source from output in the folder of a bot of the user's own.

No list of names can do that alone, since a build or a bot may write anything. So the arena lists
what they make in `.arena-ignore`.
"""

import fcntl
import os
from collections.abc import Iterator

IGNORE_FILE, BUILT_FILE = ".arena-ignore", ".arena-built"
PYTHON_CACHE = "__pycache__"
_HEADING = (
    "# Made by building or running this bot, and so left out of its version.\n"
    "# One file or folder a line. The arena adds to this list, and you may edit it.\n"
)

_CLUTTER = {".git", ".hg", ".svn", ".idea", ".vscode", ".DS_Store", "Thumbs.db", "__MACOSX"}
_CACHES = {PYTHON_CACHE, ".mypy_cache", ".pytest_cache", ".ruff_cache", ".hypothesis", ".gradle"}
_NOT_SOURCE_NAMES = {"node_modules", ".cache", "tournament.toml", "leaderboard.csv", "arena.lock"}
_NOT_SOURCE_ENDINGS = (".log", ".pyc", ".swp", "~", "arena.db", "arena.db-wal", "arena.db-shm")
_NOT_SOURCE_MARKS = ("CACHEDIR.TAG", "pyvenv.cfg", "arena.db")
_CODE_ENDINGS = (
    *(".py", ".js", ".mjs", ".cjs", ".ts", ".go", ".rs", ".java", ".kt", ".scala", ".cs"),
    *(".c", ".cc", ".cpp", ".h", ".hpp", ".sh", ".rb", ".pl", ".lua", ".hs", ".zig", ".proto"),
)


def is_clutter(name: str) -> bool:
    """Whether a file or folder is of no use to any build or bot."""
    return name in _CLUTTER or name in _CACHES or name.startswith(("._", IGNORE_FILE, BUILT_FILE))


def is_code(path: str) -> bool:
    return path.endswith(_CODE_ENDINGS)


def paths(folder: str) -> set[str]:
    """The files that may be source, as relative paths."""
    return {
        os.path.join(parent, n)[len(folder) :].lstrip("/")
        for parent, ns in walk(folder)
        for n in ns
    }


def walk(folder: str) -> Iterator[tuple[str, list[str]]]:
    """Each folder that may hold source, with the names of those files. Links are followed."""
    ignored = {os.path.join(folder, path) for path in ignored_paths(folder)}
    seen: set[str] = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        real = os.path.realpath(parent)
        if real in seen or (parent != folder and any(mark in files for mark in _NOT_SOURCE_MARKS)):
            folders.clear()
            continue
        seen.add(real)
        for names in (folders, files):
            names[:] = sorted(
                n for n in names if may_be_source(n) and f"{parent}/{n}" not in ignored
            )
        yield parent, files


def is_output_folder(folder: str) -> bool:
    """Whether it holds results, a cache or a virtual environment."""
    return any(os.path.exists(os.path.join(folder, mark)) for mark in _NOT_SOURCE_MARKS)


def may_be_source(name: str) -> bool:
    return not (is_clutter(name) or name in _NOT_SOURCE_NAMES or name.endswith(_NOT_SOURCE_ENDINGS))


def ignored_paths(folder: str) -> set[str]:
    """The paths that `.arena-ignore` lists."""
    try:
        with open(f"{folder}/{IGNORE_FILE}", encoding="utf-8", errors="surrogateescape") as file:
            lines = file.read().removeprefix("\ufeff").split("\n")
    except OSError:
        return set()
    return {line.rstrip("/") for line in lines if line and not line.startswith("# ")}


def note(folder: str, made: set[str]) -> None:
    if not (made := made - ignored_paths(folder)):
        return
    try:
        path = os.path.join(folder, IGNORE_FILE)
        with open(path, "a", encoding="utf-8", errors="surrogateescape") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            file.write("\n" if file.seek(0, os.SEEK_END) else _HEADING)
            file.writelines(f"{path}\n" for path in sorted(made))
    except OSError:
        return  # At worst the version changes, and the bot's matches are played again.
