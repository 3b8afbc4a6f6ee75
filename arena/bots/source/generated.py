"""Tells source from output in a folder where a bot is built and run in place.

No list of names can do that alone, since a build or a bot may write anything. So the arena lists
what they make in `.arena-ignore`. Supervisors import this, so it must load quickly.
"""

import fcntl
import os

IGNORE_FILE = ".arena-ignore"
_HEADING = (
    "# Made by building or running this bot, and so left out of its version.\n"
    "# One file or folder a line. The arena adds to this list, and you may edit it.\n"
)

_CLUTTER = {".git", ".hg", ".svn", ".idea", ".vscode", ".DS_Store", "Thumbs.db", "__MACOSX"}
_CACHES = {"__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".hypothesis", ".gradle"}
_NOT_SOURCE_NAMES = {"node_modules", ".cache", "tournament.toml", "leaderboard.csv", "arena.lock"}
_NOT_SOURCE_ENDINGS = (".log", ".pyc", ".swp", "~", "arena.db", "arena.db-wal", "arena.db-shm")
_NOT_SOURCE_MARKS = ("CACHEDIR.TAG", "pyvenv.cfg", "arena.db")
_CODE_ENDINGS = (
    *(".py", ".js", ".mjs", ".cjs", ".ts", ".go", ".rs", ".java", ".kt", ".scala", ".cs"),
    *(".c", ".cc", ".cpp", ".h", ".hpp", ".sh", ".rb", ".pl", ".lua", ".hs", ".zig", ".proto"),
)


def is_clutter(name: str) -> bool:
    """Whether a file or folder is of no use to any build or bot."""
    return name in _CLUTTER or name in _CACHES or name == IGNORE_FILE or name.startswith("._")


def is_code(path: str) -> bool:
    return path.endswith(_CODE_ENDINGS)


def paths(folder: str) -> set[str]:
    """The files that may be source, as relative paths. Links are followed."""
    ignored = ignored_paths(folder)
    found: set[str] = set()
    seen: set[str] = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        prefix = "" if parent == folder else os.path.relpath(parent, folder) + "/"
        real = os.path.realpath(parent)
        if real in seen or (prefix and any(mark in files for mark in _NOT_SOURCE_MARKS)):
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(n for n in folders if may_be_source(n) and prefix + n not in ignored)
        found.update(prefix + name for name in files if may_be_source(name))
    return found - ignored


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


def note_made_by_bot(folder: str, before: set[str]) -> None:
    """Ignores new files from now on, but not new code, which its author probably wrote."""
    note(folder, {path for path in paths(folder) - before if not is_code(path)})


def note(folder: str, made: set[str]) -> None:
    if not made:
        return
    try:
        path = os.path.join(folder, IGNORE_FILE)
        with open(path, "a", encoding="utf-8", errors="surrogateescape") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            file.write("\n" if file.seek(0, os.SEEK_END) else _HEADING)
            file.writelines(f"{path}\n" for path in sorted(made - ignored_paths(folder)))
    except OSError:
        return  # At worst the version changes, and the bot's matches are played again.
