"""Turns a prepared entrant into a `LaunchSpec`: command, environment, sandbox and limits."""

import os
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from arena.bots.process.supervisor.wire import LaunchSpec
from arena.bots.sandbox import bubblewrap, seccomp
from arena.bots.sandbox.bubblewrap import Sandbox
from arena.model.settings import Entrant, Limits
from referee.game_variables import game_variables

MB = 2**20
# Compilers need more than the bots that they make.
BUILD_MEMORY_TIMES, BUILD_PROCESSES_TIMES, BUILD_DISK_TIMES = 4, 4, 8
# Logs are UTF-8, and what a bot can print or read must not depend on the organiser's locale.
UTF8 = {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8:backslashreplace"}


def command_line(entrant: Entrant) -> list[str]:
    """What to run in `entrant.directory`, leaving aside any sandbox."""
    command = with_interpreter(entrant.command)
    if entrant.protocol == "stdio":
        command = _wrapped(command, "arenabot.bridge")
    return _wrapped(command, "arenabot.rules") if entrant.rules else command


def _wrapped(command: list[str], module: str) -> list[str]:
    # -P keeps the bot's own files from being imported in place of the wrapper's.
    return [sys.executable, "-P", "-m", module, "--", *command]


def with_interpreter(command: tuple[str, ...]) -> list[str]:
    program, *arguments = command
    if program in ("py", "py.exe") and arguments and re.fullmatch(r"-3[.\d]*", arguments[0]):
        del arguments[0]  # Windows' launcher takes a version.
    if program in ("python", "py") or (is_python(program) and not shutil.which(program)):
        program = sys.executable
    return [program, *arguments]


def is_python(program: str) -> bool:
    return bool(re.fullmatch(r"(py|python|python3(\.\d+)?)(\.exe)?", program))


def bot_launch(
    entrant: Entrant,
    address: str,
    token: str,
    log: Path,
    limits: Limits,
    terminal: tuple[int, ...] = (),
    clock: Path | None = None,
) -> LaunchSpec:
    variables = {"ARENA_ADDRESS": address, "ARENA_TOKEN": token, **UTF8, **game_variables()}
    variables["ARENA_CLOCK"] = str(clock or "")
    # A bot that is killed must not lose its last prints; but a line bot that forgets to flush
    # must fail in the same way for its author as for the organiser.
    variables["PYTHONUNBUFFERED"] = "1" if entrant.protocol == "grpc" else ""
    # gRPC's own handling of `fork` breaks a bot's stream when it makes a pool of processes.
    variables["GRPC_ENABLE_FORK_SUPPORT"] = "0"
    if entrant.sandboxed:
        box = _bot_sandbox(entrant, Path(address.removeprefix("unix:")), limits)
        variables["ARENA_ADDRESS"] = f"unix:{bubblewrap.SOCKET}"
        variables["ARENA_CLOCK"] = bubblewrap.CLOCK if clock else ""
        return sandboxed_launch(replace(box, clock=clock), command_line(entrant), log, variables)
    if snapshot := entrant.snapshot:
        entrant = replace(entrant, command=snapshot.command, directory=snapshot.directory)
        variables |= snapshot.variables
    return LaunchSpec(
        command=command_line(entrant),
        directory=str(entrant.directory or Path.cwd()),
        environment={**os.environ, **variables},
        log=str(log),
        secret=token,
        terminal=terminal,
        memory=limits.memory_mb * MB if limits.memory_for_all else 0,
        copy=str(snapshot.root) if snapshot else "",
    )


def build_sandbox(entrant: Entrant, folder: Path, limits: Limits) -> Sandbox:
    return Sandbox(
        folder=folder,
        building=True,
        hidden=_private_folders(entrant, folder),
        socket=None,
        user=bubblewrap.unused_user_id(),
        memory=limits.memory_mb * MB * BUILD_MEMORY_TIMES,
        processes=limits.processes * BUILD_PROCESSES_TIMES,
        disk=limits.disk_mb * MB * BUILD_DISK_TIMES,
    )


def sandboxed_launch(
    box: Sandbox, command: list[str], log: Path, variables: dict[str, str]
) -> LaunchSpec:
    return LaunchSpec(
        command=box.command(command),
        directory=str(box.folder),
        environment={**box.environment(), **variables},
        log=str(log),
        secret=variables.get("ARENA_TOKEN", ""),
        memory=box.memory,
        processes=box.processes,
        seccomp=seccomp.program(supervised=False),
        supervised_calls=seccomp.supervised_calls(),
        scratch=box.scratch,
    )


def _bot_sandbox(entrant: Entrant, socket: Path, limits: Limits) -> Sandbox:
    assert entrant.directory, "a sandboxed entrant must be prepared first"
    user = bubblewrap.unused_user_id()
    if user is not None:
        socket.chmod(0o666)  # Other users are still kept out, by its folder and by the tokens.
    return Sandbox(
        folder=entrant.directory,
        building=False,
        hidden=_private_folders(entrant, entrant.directory),
        socket=socket,
        user=user,
        memory=limits.memory_mb * MB,
        processes=limits.processes,
        disk=limits.disk_mb * MB,
    )


def _private_folders(entrant: Entrant, build: Path) -> tuple[Path, ...]:
    """The results, which hold `builds/NAME`; the inbox; and the organiser's own folders."""
    folders = [build.parent.parent]
    if entrant.source:
        folders += [entrant.source, entrant.source.parent]
    folders += [f.parent for f in folders if os.path.exists(f.parent / "tournament.toml")]
    return (*folders, Path.cwd(), Path.home())
