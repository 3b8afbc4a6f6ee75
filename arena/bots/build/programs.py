"""Checks that a command can start, so that a slip is reported before any match."""

import os
import re
import shutil
from itertools import takewhile
from pathlib import Path

from arena.bots.errors import BotFault
from arena.bots.process.launch import is_python, with_interpreter
from arena.bots.sandbox.bubblewrap import BOT
from arena.bots.sandbox.toolchains import visible

_SHELLS = ("sh", "bash", "dash", "zsh")
_SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".sh")
_SIMPLE_FLAG = re.compile(r"-[uxOBIP]+|-eu?x?|-3[.\d]*")


def check_command(key: str, command: tuple[str, ...], folder: Path, sandboxed: bool) -> None:
    """`key` is what the bot.toml calls the command."""
    program = with_interpreter(command)[0]
    if "/" not in program:
        _check_on_path(key, program, folder, sandboxed)
    elif not (sandboxed and program.startswith(f"{BOT}/")):
        _check_file(key, program, folder, sandboxed)
    script = _script_of(command)
    if script.endswith(_SCRIPTS) and script[0] != "/" and not os.path.lexists(folder / script):
        raise BotFault(f"{key}: the script {script!r} was not found")
    if os.path.basename(program) in _SHELLS and _first_line(folder / script).endswith(b"\r\n"):
        raise BotFault(f"{key}: {script!r} has Windows line ends; save it with LF")
    if "&&" in command and key == "build":
        raise BotFault(f'{key}: && needs a shell, and no shell runs it; write ["sh", "-c", "..."]')


def python_script(command: tuple[str, ...], folder: Path) -> Path | None:
    """The file that the command has Python run, if Python then looks for modules beside it."""
    script = command[0] if command[0].endswith(".py") else _script_of(command)
    is_isolated = not {"-P", "-I"}.isdisjoint(takewhile(script.__ne__, command))
    found = script.endswith(".py") and not is_isolated and os.path.isfile(folder / script)
    return folder / script if found else None


def _script_of(command: tuple[str, ...]) -> str:
    """The file that an interpreter is given, after any of its simple flags; or else ""."""
    program = os.path.basename(command[0])
    if not (is_python(program) or program in (*_SHELLS, "node")):
        return ""
    word = next((word for word in command[1:] if not _SIMPLE_FLAG.fullmatch(word)), "")
    return "" if word.startswith("-") else word


def _first_line(path: Path) -> bytes:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return b""
    with open(path, "rb") as file:
        return file.readline(4096)


def _check_on_path(key: str, program: str, folder: Path, sandboxed: bool) -> None:
    if shutil.which(program, path=":".join(visible().path) if sandboxed else None):
        return
    place = "the sandbox's PATH" if sandboxed else "the PATH"
    hint = f"; write ./{program}" if os.path.isfile(folder / program) else ""
    raise BotFault(f"{key}: the executable {program!r} was not found on {place}{hint}")


def _check_file(key: str, program: str, folder: Path, sandboxed: bool) -> None:
    path = folder / program
    if sandboxed and os.path.islink(path):
        return  # Only inside the sandbox does it lead to the right place.
    if not os.path.isfile(path):
        raise BotFault(f"{key}: the executable {program!r} was not found")
    if not os.access(path, os.X_OK):
        hint = "run chmod +x on it, or name its interpreter"
        raise BotFault(f"{key}: {program!r} is not executable; {hint}")
    if (line := _first_line(path)).startswith(b"#!") and line.endswith(b"\r\n"):
        raise BotFault(f"{key}: {program!r} has Windows line ends; save it with LF")
