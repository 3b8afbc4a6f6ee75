"""Tells whether two machines would play the same matches. A version number alone doesn't."""

import hashlib
import inspect
import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from referee.registry import OPENSPIEL, game_box

_PLAYING_CODE = (
    *("referee", "pyramidarena", "arenabot"),
    *("arena.bots", "arena.play", "arena.model"),
)


# Cached, since a Dask worker goes on running the code that it imported, whatever is installed.
@cache
def arena_hash() -> str:
    code = _digest(file for module in _PLAYING_CODE for file in _files(module))
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return f"{version('pyramid-arena')} (code {code}, Python {python})"


def game_hash(game: str) -> str:
    """A hash of the module that holds its rules, or OpenSpiel's version. Raises UnknownGame."""
    rules = game_box(game).rules
    if game.startswith(OPENSPIEL):
        return version("open_spiel")
    return _digest([Path(inspect.getfile(rules))])


def _files(module: str) -> list[Path]:
    spec = find_spec(module)
    assert spec and spec.origin
    origin = Path(spec.origin)
    return sorted(origin.parent.rglob("*.py")) if spec.submodule_search_locations else [origin]


def _digest(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()[:12]
