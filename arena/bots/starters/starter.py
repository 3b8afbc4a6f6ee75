"""Writes a starter bot: a kit's files, and the schemas that its stubs are made from."""

import os
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import pyramidarena.v1
from arena.bots.source.generated import IGNORE_FILE, is_clutter
from arena.bots.starters.native import joined_library
from arena.bots.starters.webassembly import webassembly
from arena.model.errors import InputError, WorkError
from referee.options import suggest

FILES_TO_EDIT = {
    "python": "bot.py",
    "javascript": "bot.js",
    "go": "bot.go",
    "java": "src/main/java/bot/MyBot.java",
    "rust": "src/bot.rs",
    "cpp": "bot.cpp",
}
"""By language, the one file that an author changes."""

_OTHER_NAMES = {"py": "python", "js": "javascript", "node": "javascript", "c++": "cpp"}
# Under its own name git would ignore it, and so would a wheel.
_LEDGER_IN_KIT = Path(IGNORE_FILE.removeprefix("."))
_SEARCH = "search"
"""The folder of a kit whose files replace the others in a starter that looks ahead."""
_LIBRARY_FOLDERS = {
    "cpp": "arena",
    "go": "arena/native",
    "java": "src/main/c",
    "rust": "src/arena/native",
}
"""By language, where the C of the native rules goes. The bot's own build compiles it."""
_SCHEMAS = Path(pyramidarena.v1.__file__).parent


def language_named(word: str) -> str:
    language = _OTHER_NAMES.get(word.lower(), word.lower())
    if language not in FILES_TO_EDIT:
        raise InputError(
            f"there is no kit for {word!r}; {suggest(word, list(FILES_TO_EDIT))}\n"
            'A program in any other language can enter with protocol = "stdio": '
            "see docs/reference/line-protocol.md"
        )
    return language


def write_starter(language: str, folder: Path, *, search: bool = False) -> None:
    """Nothing is written unless all of it can be, without touching a file that is there."""
    files = {folder / name: content for name, content in starter_files(language, search).items()}
    if language == "javascript" and search:
        files[folder / "arena/pyramid_rules.wasm"] = webassembly(native_library())
    for path in files:
        _require_room(path, folder)
    written = []
    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(content)
    except OSError as error:
        for path in written:
            with suppress(OSError):
                path.unlink()
        raise WorkError(f"can't write in {folder}: {error.strerror}") from None


def _require_room(path: Path, folder: Path) -> None:
    if os.path.lexists(path):
        raise InputError(f"{path} already exists, so nothing was written; name another folder")
    for parent in path.parents:
        if os.path.lexists(parent) and not os.path.isdir(parent):
            raise InputError(f"{parent} is not a folder, so nothing was written in {folder}")


def starter_files(language: str, search: bool) -> dict[Path, bytes]:
    """Its source. This needs no compiler, and no network."""
    kit = _kit(language)
    files = {name: content for name, content in _read(kit) if name.parts[0] != _SEARCH}
    if search:
        files |= _read(kit / _SEARCH)
    schemas = sorted(_SCHEMAS.glob("*.proto"))
    files |= {Path("proto/pyramidarena/v1", path.name): path.read_bytes() for path in schemas}
    if folder := _LIBRARY_FOLDERS.get(language):
        files |= {Path(folder, name): content for name, content in native_library().items()}
    if language == "cpp":
        files[Path("arena/observations.hpp")] = _cpp_header(schemas).encode()
    return files


def native_library() -> dict[str, bytes]:
    """By name, the two files of the native rules."""
    return joined_library(_kit("native"))


def _read(folder: Path) -> Iterator[tuple[Path, bytes]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(map(is_clutter, name.parts)):
            yield Path(IGNORE_FILE) if name == _LEDGER_IN_KIT else name, path.read_bytes()


def _kit(language: str) -> Path:
    """A wheel has the kits inside this package, and a checkout beside it."""
    package = Path(__file__).parents[2]
    name = "python/starter" if language == "python" else language
    for kit in (package / "kits" / name, package.parent / "clients" / name):
        if kit.is_dir():
            return kit
    raise WorkError(f"the {language} kit is missing from {package}; install pyramid-arena again")


def _cpp_header(schemas: list[Path]) -> str:
    from arena.bots.starters.cpp_header import observations_header

    modules = [import_module(f"pyramidarena.v1.{path.stem}_pb2") for path in schemas]
    messages = [kind for m in modules for kind in m.DESCRIPTOR.message_types_by_name.values()]
    return observations_header([kind for kind in messages if kind.name.endswith("Observation")])
