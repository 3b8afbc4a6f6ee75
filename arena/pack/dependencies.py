"""Fetches a bot's libraries into its folder, since the sandbox has no network."""

import platform
import shlex
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from packaging.utils import canonicalize_name

from arena.bots.build.requirements import REQUIREMENTS, import_folder, parsed, requirement_lines
from arena.bots.source.entries import remove_folder
from arena.model.errors import WorkError
from arena.model.events import Listener, Note
from arena.model.settings import Entrant

# The organiser has these, and the kit would refuse versions older than its own.
_WITH_THE_ARENA = {"pyramid-arena", "arenabot", "grpcio", "protobuf"}
_OLDEST_GLIBC = ("manylinux_2_28", "manylinux_2_27", "manylinux_2_24", "manylinux2014")
# The file that declares dependencies, the folder that holds them, and the command that fills it.
_VENDORING = (
    ("vendor.sh", "vendor", "sh vendor.sh"),
    ("package.json", "node_modules", "npm install --no-audit --no-fund"),
    ("go.mod", "vendor", "go mod tidy && go mod vendor"),
    ("Cargo.toml", "vendor", "mkdir -p .cargo && cargo vendor >> .cargo/config.toml"),
    ("pom.xml", "vendor", "mvn --batch-mode -Pvendor -Dmaven.repo.local=vendor package"),
)
_TAIL_LINES = 20


class Target(NamedTuple):
    """The organiser's machine, where it is not like this one."""

    python: str | None = None
    processor: str | None = None


def add_dependencies(
    entrant: Entrant, folder: Path, target: Target, on_event: Listener, is_confined: bool
) -> None:
    def fetch(declared: str, command: list[str]) -> None:
        if is_confined:
            raise WorkError(
                f"the dependencies in {declared} can't be fetched in the sandbox. Fetching needs "
                "the network and may run the bot's code. If you trust the bot, add --no-sandbox"
            )
        on_event(Note(f"Fetching what {declared} asks for"))
        _run(command, folder)

    _add_python_packages(entrant, folder, target, fetch)
    for declared, holder, command in _VENDORING:
        if (folder / declared).exists() and not (folder / holder).exists():
            fetch(declared, ["sh", "-c", command])


def has_foreign_packages(zipped: Path, target: Target) -> bool:
    """Whether the zip holds compiled Python packages that can't run here."""
    python = "{}.{}".format(*sys.version_info)
    is_alike = target.python in (None, python) and target.processor in (None, platform.machine())
    with zipfile.ZipFile(zipped) as archive:
        is_compiled = any(name.endswith(".so") for name in archive.namelist())
    return is_compiled and not (is_alike and sys.platform == "linux")


def _add_python_packages(
    entrant: Entrant, folder: Path, target: Target, fetch: Callable[[str, list[str]], None]
) -> None:
    lines = [line for line in requirement_lines(folder / REQUIREMENTS) if _is_needed(line)]
    if all(line.startswith("--") for line in lines):
        return
    place = import_folder(entrant.command, folder)
    had_programs = (place / "bin").exists()
    options = ["--target", str(place), "--no-compile", "--disable-pip-version-check"]
    if target.python:
        options += ["--python-version", target.python]
    if target.processor or sys.platform != "linux":
        options += [f"--platform={tag}_{target.processor or 'x86_64'}" for tag in _OLDEST_GLIBC]
    if any(target) or sys.platform != "linux":
        options.append("--only-binary=:all:")  # Source would be compiled for this machine.
    # In the bot's folder, so that pip finds the files that its lines name.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=folder, suffix=".txt") as wanted:
        print(*lines, sep="\n", file=wanted, flush=True)
        fetch(
            REQUIREMENTS,
            [sys.executable, "-P", "-m", "pip", "install", *options, "-r", wanted.name],
        )
    if not had_programs:
        remove_folder(place / "bin")  # Those scripts name this machine's Python.


def _is_needed(line: str) -> bool:
    requirement = parsed(line)
    return requirement is None or canonicalize_name(requirement.name) not in _WITH_THE_ARENA


def _run(command: list[str], folder: Path) -> None:
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if done.returncode:
        tail = "\n".join(done.stdout.splitlines()[-_TAIL_LINES:])
        raise WorkError(f"can't fetch the dependencies with {shlex.join(command)}\n{tail}")
