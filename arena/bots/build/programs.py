"""Checks that a command can start, so that a slip is reported before any match."""

import os
import shutil
from pathlib import Path

from arena.bots.errors import BotFault
from arena.bots.process.launch import with_interpreter
from arena.bots.sandbox.bubblewrap import BOT
from arena.bots.sandbox.toolchains import visible

_INTERPRETERS = ("python", "python3", "node", "sh", "bash")
_SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".sh")


def check_command(key: str, command: tuple[str, ...], folder: Path, sandboxed: bool) -> None:
    """`key` is what the bot.toml calls the command."""
    program = with_interpreter(command)[0]
    if "/" not in program:
        _check_on_path(key, program, folder, sandboxed)
    elif not (sandboxed and program.startswith(f"{BOT}/")):
        _check_file(key, program, folder, sandboxed)
    script = command[1] if command[0] in _INTERPRETERS and len(command) > 1 else ""
    is_local = script.endswith(_SCRIPTS) and not script.startswith(("-", "/"))
    if is_local and not os.path.lexists(folder / script):
        raise BotFault(f"{key}: the script {script!r} was not found")
    if "&&" in command and key == "build":
        raise BotFault(f'{key}: no shell runs it, so && means nothing; write ["sh", "-c", "..."]')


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
    if os.access(path, os.R_OK):
        with open(path, "rb") as file:
            first_line = file.readline(256)
        if first_line.startswith(b"#!") and first_line.endswith(b"\r\n"):
            raise BotFault(f"{key}: {program!r} has Windows line ends; save it with LF")
