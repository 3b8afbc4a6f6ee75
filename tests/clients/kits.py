"""Makes and builds kits as their authors would."""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path
from shlex import split

import pytest

from arena.bots.prepare import version_of
from arena.bots.process.launch import command_line
from arena.bots.starters.starter import FILES_TO_EDIT
from arena.model.settings import Entrant
from tests.harness import arena

LANGUAGES = list(FILES_TO_EDIT)
GRPC_LANGUAGES = [language for language in LANGUAGES if language != "cpp"]
_TOOLS = {
    "python": [],
    "javascript": ["node", "npm"],
    "go": ["go", "cc"],
    "java": ["javac", "mvn", "cc"],
    "rust": ["cargo", "cc"],
    "cpp": ["c++"],
}


QUICK_RUST = '[profile.release.package."*"]\nopt-level = 0\n'
"""For Cargo's config.toml. Optimizing the libraries takes most of a build's time."""


def require(*tools):
    for tool in tools:
        if not shutil.which(tool):
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"{tool} is missing; .ci/toolchains installs it")


def new(language, folder, *flags):
    require(*_TOOLS[language])
    arena("new", language, folder, *flags)
    return folder


def shell(command, folder):
    done = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def build(folder):
    """By hand, so that the arena has no note of what the build made."""
    if command := _manifest(folder).get("build"):
        shell(command, folder)


def version(folder):
    return version_of(Entrant(name="kit", source=folder, stranger=False))


def command_of(folder):
    manifest = _manifest(folder)
    command, protocol = tuple(split(manifest["command"])), manifest.get("protocol", "grpc")
    rules = manifest.get("rules", False)
    return command_line(Entrant(name="kit", command=command, protocol=protocol, rules=rules))


def _manifest(folder):
    return tomllib.loads(Path(folder, "bot.toml").read_text())
