"""Compares a bot's requirements.txt with the Python packages that it will find when it runs."""

import io
import os
import re
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from arena.model.decoding import read_lines
from arena.model.settings import Entrant
from arena.model.text import listed, printable

if TYPE_CHECKING:  # `packaging` is slow to load, and most bots have no requirements.
    from packaging.requirements import Requirement

REQUIREMENTS = "requirements.txt"
_MOST_BYTES, _LONGEST_LINE = 256 * 2**10, 300
_HOW = "Its author can bring packages with `arena pack`, or you can install them beside the arena."


def unmet_requirements(entrant: Entrant) -> str | None:
    """For a prepared entrant, what is missing or differs, and what to do about it."""
    folder = entrant.directory
    if folder is None or entrant.source is None:
        return None
    if folder != entrant.source and not entrant.defaults and not entrant.sandboxed:
        return None  # The folder is not the bot's own.
    places = {folder, import_folder(entrant.command, folder)}
    brought = {name: version for place in places for name, version in _installed_in(place)}
    faults = [_fault(line, brought) for line in requirement_lines(folder / REQUIREMENTS)]
    if not (found := [fault for fault in faults if fault]):
        return None
    return printable(f"{entrant.name}'s {REQUIREMENTS} is not met: {listed(found)}. {_HOW}")


def import_folder(command: tuple[str, ...], folder: Path) -> Path:
    """Python looks for modules first beside the script."""
    script = next((word for word in command if word.endswith(".py")), "")
    path = Path(os.path.normpath(folder / os.path.dirname(script)))
    return path if path.is_relative_to(folder) else folder


def requirement_lines(path: Path) -> Iterator[str]:
    """Without comments and hashes. A link is not followed, since a build may have made it."""
    if path.is_symlink() or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return
    with path.open("rb") as file:
        text = "".join(read_lines(io.BytesIO(file.read(_MOST_BYTES))))
    for line in text.replace("\\\n", " ").splitlines():
        if line := re.split(r"(?:^|\s)#|\s--hash", line[:_LONGEST_LINE])[0].strip():
            yield line


def parsed(line: str) -> "Requirement | None":
    """None for an option, a path or a slip."""
    from packaging.requirements import Requirement

    try:
        return Requirement(line)
    except (ValueError, RecursionError):
        return None


def _fault(line: str, brought: dict[str, str]) -> str | None:
    from packaging.version import InvalidVersion, Version

    if (wanted := parsed(line)) is None:
        is_option = line.startswith("-") and not line.startswith(("-r", "-e", "--req", "--edit"))
        return None if is_option else f"{line[:60]!r} can't be checked"
    try:
        if wanted.marker and not wanted.marker.evaluate():
            return None
    except (ValueError, KeyError):
        return f"{line[:60]!r} can't be checked"
    name = _canonical(wanted.name)
    found = brought.get(name) or _version_here(name)
    if found is None:
        return f"{wanted.name} is missing"
    try:
        if wanted.specifier.contains(Version(found), prereleases=True):
            return None
    except InvalidVersion:
        pass
    return f"{wanted.name} is {found}, not {wanted.specifier}"


def _installed_in(folder: Path) -> Iterator[tuple[str, str]]:
    for path in folder.glob("*-*.dist-info"):
        name, _, version = path.stem.rpartition("-")
        yield _canonical(name), version


def _version_here(name: str) -> str | None:
    """The sandbox shows the packages of the Python that runs the arena."""
    return _packages_here().get("pyramid-arena" if name == "arenabot" else name)


@cache
def _packages_here() -> dict[str, str]:
    found = reversed([package.metadata for package in metadata.distributions()])
    return {_canonical(about["Name"]): about["Version"] for about in found if "Name" in about}


def _canonical(name: str) -> str:
    from packaging.utils import canonicalize_name

    return canonicalize_name(name)
