"""Finds a game by its id: an installed one, one of OpenSpiel's, or one whose file was named.

An id may come from a stranger's record or results folder, so no id is ever taken for a path. A file
is run only through `named_game`, or as a `Path`.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from referee.box import GameBox, View
from referee.errors import BrokenGame
from referee.game import Game
from referee.game_file import GameFile
from referee.options import OptionError, OptionValue, suggest

__all__ = ["UnknownGame", "game_box", "game_ids", "load_game", "named_game"]

OPENSPIEL = "openspiel:"

_files: dict[str, GameFile] = {}
_named: set[str] = set()


class UnknownGame(ValueError):
    """No game has this id, or its plug-in or its file is broken."""


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="pyramid_arena.games")}


def game_ids() -> list[str]:
    """The ids of all installed games, and of any others that the user has named, sorted."""
    return sorted(_entry_points().keys() | _files.keys() | _named)


def openspiel_ids() -> list[str]:
    """The ids of the games of OpenSpiel that can be played, sorted."""
    return list(filter(has_rules, [OPENSPIEL + name for name in _openspiel().names()]))


def is_file(game: str | Path) -> bool:
    """Whether the user means a file by it."""
    return isinstance(game, Path) or game.lower().endswith(".py") or "/" in game


def named_game(game: str | Path, folder: Path = Path()) -> str:
    """The id of a game that the user names, by its id or by its file. A file is run and tried out.

    Never pass it anything that was read from a record, a results folder or the network.
    """
    if not is_file(game):
        _named.add(game_id := game_box(str(game)).rules.id)
        return game_id
    try:
        file = GameFile.read(folder / Path(game).expanduser())
        game_id = _tried_out(file)
    except (BrokenGame, OptionError) as error:
        raise UnknownGame(str(error)) from error
    if game_id in _entry_points():
        raise UnknownGame(f"{file.name}: an installed game has the id {game_id!r}. Choose another")
    _files[game_id] = file
    return game_id


def game_files() -> dict[str, GameFile]:
    """By id, the files that have been named, to pass to `add_game_files` in another process."""
    return dict(_files)


def add_game_files(files: Mapping[str, GameFile]) -> None:
    """Each is run when its game is first asked for."""
    _files.update(files)


def game_version(game_id: str) -> str:
    """A hash of the game's file. Empty for any other game."""
    return _files[game_id].version if game_id in _files else ""


def has_rules(game_id: str) -> bool:
    try:
        game_box(game_id)
    except UnknownGame:
        return False
    return True


def game_box(game_id: str) -> GameBox:
    """The game registered as `game_id`."""
    if game_id not in _files:
        return _installed(game_id)
    try:
        return _box_in(_files[game_id])
    except BrokenGame as error:
        raise UnknownGame(str(error)) from error


def load_game(game: str | Path, options: Mapping[str, object] | None = None) -> Game[Any]:
    """The rules of a game, with these options. `game` is its id, or the `Path` of its file."""
    return game_box(named_game(game) if isinstance(game, Path) else game).rules(options)


def load_view(game_id: str, options: tuple[tuple[str, OptionValue], ...] = ()) -> View[Any]:
    """The game's view, whose `game` is its rules. Matches share it."""
    return _view(game_box(game_id), options)


@lru_cache(maxsize=128)
def _view(box: GameBox, options: tuple[tuple[str, OptionValue], ...]) -> View[Any]:
    return box.view(box.rules(dict(options)))


@cache
def _box_in(file: GameFile) -> GameBox:
    from referee.simple.file import box_in

    return box_in(file)


@cache
def _tried_out(file: GameFile) -> str:
    from referee.simple.file import box_in
    from referee.simple.trial import try_out

    games: list[Any] = [box.rules() for box in (_box_in(file), box_in(file))]
    try_out(*games)
    return _box_in(file).rules.id


@cache
def _installed(game_id: str) -> GameBox:
    if game_id.startswith(OPENSPIEL):
        library = _openspiel()
        try:
            spiel: GameBox = library.box_of(game_id, game_id.removeprefix(OPENSPIEL))
        except library.Unplayable as error:
            raise UnknownGame(f"{game_id!r} can't be played: {error}") from None
        return spiel
    point = _entry_points().get(game_id)
    if point is None:
        advice = suggest(game_id, game_ids())
        if not advice.endswith("?"):
            advice = f"if it is a game in one file, name the file with --game, or else {advice}"
        raise UnknownGame(f"unknown game {game_id!r}; {advice}")
    try:
        box = point.load()
    except Exception as error:
        raise UnknownGame(f"game {game_id!r} failed to load from {point.value}: {error}") from error
    if not isinstance(box, GameBox) or box.rules.id != game_id:
        raise UnknownGame(f"{point.value} is not a GameBox whose rules have the id {game_id!r}")
    return box


def _openspiel() -> ModuleType:
    try:
        return import_module("referee.openspiel.library")
    except ImportError as error:
        raise UnknownGame(
            f"OpenSpiel's games need the extra `openspiel` ({error}). "
            "In a clone, run pip install '.[openspiel]'"
        ) from None
