"""Reads a bot's command: whether it can start, and which file holds the bot's own code."""

import os
import shutil
from pathlib import Path

from arena.bots.process.launch import is_python
from arena.bots.source.archives import is_archive_name
from arena.model.errors import InputError
from arena.model.settings import BUILTIN_COMMAND, LEVELS, Entrant

_SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".ts", ".jar", ".java", ".sh", ".rb", ".pl", ".lua")


def builtin_entrant(name: str) -> Entrant:
    # A level does the same work on any machine, so a clock could only make it lose on a slow one.
    time = "none" if name in LEVELS else None
    return Entrant(name=name, command=(*BUILTIN_COMMAND, name), stranger=False, time=time)


def command_entrant(command: tuple[str, ...], directory: Path) -> Entrant:
    """A bot that runs `command` in `directory`. Raises `InputError` if that can't start."""
    if command[0].lower().endswith(".py") and os.path.isfile(directory / command[0]):
        command = ("python", *command)
    _check_program(command[0], directory)
    _check_script(command, directory)
    source = _source(command, directory)
    name = source.stem if source else Path(command[0]).name
    return Entrant(name=name, command=command, directory=directory, source=source)


def absolute(path: str, folder: Path) -> Path:
    """`path`, which may begin with `~/`, as seen from `folder`."""
    if path.startswith("~/"):
        path = os.path.expanduser(path)
    return Path(os.path.abspath(folder / path))


def is_archive(path: Path) -> bool:
    return is_archive_name(path.name) and os.path.isfile(path)


def is_program(word: str, directory: Path) -> bool:
    """Whether a command that starts with `word` can be run in `directory`."""
    if "/" in word:
        return os.path.isfile(directory / word) and os.access(directory / word, os.X_OK)
    return is_python(word) or shutil.which(word) is not None


def _check_program(word: str, directory: Path) -> None:
    if is_program(word, directory):
        return
    path = directory / word
    if not os.path.isfile(path):
        place = f"in {directory}" if "/" in word else "on the PATH"
        raise InputError(f"the executable {word!r} was not found {place}")
    if not os.access(path, os.X_OK):
        raise InputError(f"{word!r} is not executable; run chmod +x on it, or name its interpreter")
    raise InputError(f"the executable {word!r} was not found on the PATH; write ./{word}")


def _check_script(command: tuple[str, ...], directory: Path) -> None:
    """Catches `python missing.py`, which would otherwise forfeit all of its matches."""
    script = command[1] if len(command) > 1 else ""
    if script.endswith(_SCRIPTS) and script[0] != "-" and not os.path.exists(directory / script):
        raise InputError(f"the script {script!r} was not found in {directory}")


def _source(command: tuple[str, ...], directory: Path) -> Path | None:
    """Other files that a command names may be its logs, which must not change its version."""
    program, *arguments = command
    if arguments[:1] == ["-m"] and len(arguments) > 1:
        package = arguments[1].partition(".")[0]
        for name in (f"{package}.py", package):
            if package and os.path.exists(directory / name):
                return absolute(name, directory)
    candidates = [word for word in arguments if word.endswith(_SCRIPTS)]
    candidates += [program] if "/" in program else arguments[:1]
    files = (absolute(word, directory) for word in candidates)
    return next((file for file in files if os.path.isfile(file)), None)
