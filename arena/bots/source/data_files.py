"""The data beside a bot that is one file, such as its weights.

Such a bot shares its folder with anything at all, so these files are no part of its version.
They are watched instead, and a change is reported.
"""

import json
import os
import re
from pathlib import Path

from arena.bots.errors import BotFault
from arena.bots.source import generated
from arena.bots.source.entries import Entry, digest, file_entry
from arena.bots.source.version import home_of, own_source
from arena.model.settings import Entrant

_MODEL_ENDINGS = (
    *(".npy", ".npz", ".pt", ".pth", ".onnx", ".safetensors", ".h5", ".keras"),
    *(".pkl", ".pickle", ".joblib", ".ckpt"),
)
_QUOTED = re.compile(r"""["'`]([^"'`\n\0]{1,200})["'`]""")
_MOST_BYTES_SEARCHED = 2**20
_MOST_BYTES_HASHED = 2**30  # Past this, sizes and dates stand in for contents.


def named_data_files(entrant: Entrant) -> list[Entry]:
    """The files, and the folders' files, that the bot's command or a text in its code names."""
    source, home = entrant.source, home_of(entrant)
    if source is None or home is None or not os.path.isfile(source):
        return []
    code = own_source(entrant, None)
    names = {word.rpartition("=")[2] for word in entrant.command[1:]}
    for entry in code:
        start = next(entry.chunks(), b"")[:_MOST_BYTES_SEARCHED]
        names.update(_QUOTED.findall(start.decode(errors="replace")))
    paths = {Path(os.path.normpath(base / n)) for base in {home, source.parent} for n in names}
    files: set[Path] = set()
    for path in paths:
        if home in path.parents and path not in source.parents:
            files.update(_files_in(path))
    return _entries(files - {home / entry.path for entry in code}, home)


def data_hashes(entrant: Entrant) -> dict[str, str]:
    """By path, of the named data files and of any saved model beside the bot."""
    source, home = entrant.source, home_of(entrant)
    if source is None or home is None or not os.path.isfile(source):
        return {}
    try:
        models = {f for f in source.parent.iterdir() if f.name.endswith(_MODEL_ENDINGS)}
        entries = {e.path: e for e in (*named_data_files(entrant), *_entries(models, home))}
        if sum(entry.size for entry in entries.values()) > _MOST_BYTES_HASHED:
            return {p: f"{e.size} {(home / p).stat().st_mtime_ns}" for p, e in entries.items()}
        return {path: digest([entry]) for path, entry in entries.items()}
    except (OSError, BotFault):
        return {}


def changed_since(record: bytes, hashes: dict[str, str]) -> list[str]:
    """The files of an earlier `data_hashes`, in JSON, that now differ or have gone."""
    try:
        return sorted(path for path, hash in json.loads(record).items() if hashes.get(path) != hash)
    except (ValueError, AttributeError):
        return []


def _files_in(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path]
    if generated.is_output_folder(str(path)) or os.path.exists(path / "bot.toml"):
        return []
    return [path / name for name in generated.paths(str(path))]


def _entries(files: set[Path], home: Path) -> list[Entry]:
    data = (f for f in files if os.path.isfile(f) and generated.may_be_source(f.name))
    return [file_entry(str(file.relative_to(home)), file) for file in sorted(data)]
