"""Finds the bot among a hand-in's files, and how to run it. It never chooses between readings."""

import io
import json
import os
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from arena.bots.errors import BotFault
from arena.bots.source.entries import Entry
from arena.bots.source.generated import is_code
from arena.model.settings import Defaults
from arena.model.text import listed

MANIFEST = "bot.toml"

_INTERPRETERS = {
    ".py": ("python",),
    **dict.fromkeys((".js", ".mjs", ".cjs"), ("node",)),
    ".sh": ("sh",),
    ".rb": ("ruby",),
    ".pl": ("perl",),
    ".lua": ("lua",),
    ".java": ("java",),
    ".jar": ("java", "-jar"),
}
_MANIFEST_NAME = re.compile(r"bot\.toml(\.txt)?", re.IGNORECASE)
_LIBRARY_FOLDERS = {"node_modules", "site-packages", "vendor", ".ipynb_checkpoints"}
_CALLS_RUN = re.compile(rb"(?m)(?:^|:)[ \t]*(?:arenabot\.)?run\(")
_SPEAKS_GRPC = re.compile(rb"(?i)arenabot|grpc|ARENA_ADDRESS")
_MOST_SCRIPTS_READ = 200


def is_program_name(name: str) -> bool:
    return is_code(name.lower()) or _suffix(name) in _INTERPRETERS


def holds_a_bot(entries: list[Entry]) -> bool:
    return any(_is_manifest(e) or is_program_name(e.path) for e in entries)


def not_a_bot(names: Iterable[str]) -> str:
    """What to tell whoever handed in only these files."""
    if any(_suffix(name) == ".ipynb" for name in names):
        return (
            "is a notebook, which is not a bot: hand in a .py file that holds the bot's class and "
            "ends with run(MyBot). `jupyter nbconvert --to script` gives one to start from"
        )
    return "is not a bot: hand in a source file, a folder, a zip or a tar"


def laid_out(entries: list[Entry], defaults: Defaults) -> list[Entry]:
    """What the bot's own folder holds, relative to it. A bot.toml is written if there is none."""
    own = [e for e in entries if _LIBRARY_FOLDERS.isdisjoint(e.path.split("/"))]
    if manifests := _shallowest(filter(_is_manifest, own)):
        return _around_manifest(entries, _the_manifest(manifests, own))
    files = [entry for entry in own if entry.kind != "folder"]
    is_alone = sum(entry.kind != "folder" for entry in entries) == len(files) == 1
    if is_alone and is_program_name(files[0].path):
        # Its name may hold a student's id, which tracebacks would publish, or be a module's.
        entries = files = [replace(files[0], path=_plain_name(files[0].path, defaults))]
    folder = _folder_for_defaults(files, defaults)
    if folder is not None:
        return [*_inside(entries, folder), written_manifest(vars(defaults))]
    script = _entry_point(files)
    name = os.path.basename(script.path)
    command = (*_INTERPRETERS[_suffix(name)], f"./{name}" if name.startswith("-") else name)
    found = replace(
        defaults,
        command=command,
        build=() if defaults.command else defaults.build,
        protocol=defaults.protocol or ("grpc" if _speaks_grpc(script, files) else "stdio"),
    )
    return [*_inside(entries, os.path.dirname(script.path)), written_manifest(vars(found))]


def one_of(candidates: list[Entry], what: str) -> Entry:
    if len(candidates) > 1:
        names = listed([entry.path for entry in candidates])
        raise BotFault(
            f"more than one {what} could be the bot: {names}. "
            f"Hand in only one, or put a {MANIFEST} in the top folder"
        )
    return candidates[0]


def _the_manifest(manifests: list[Entry], entries: list[Entry]) -> Entry:
    if len({os.path.dirname(entry.path) for entry in manifests}) == 1:
        manifests = [e for e in manifests if os.path.basename(e.path) == MANIFEST] or manifests
    manifest = one_of(manifests, "file")
    # As with a bot on top, and an old one or an example in a folder below it.
    above = [
        entry
        for entry in entries
        if _depth(entry) < _depth(manifest)
        and manifest.path.startswith(entry.path.removesuffix(os.path.basename(entry.path)))
    ]
    return one_of([*_kit_bots(above), manifest], "file")


def _around_manifest(entries: list[Entry], manifest: Entry) -> list[Entry]:
    folder = os.path.dirname(manifest.path)
    others = _inside([entry for entry in entries if entry is not manifest], folder)
    return [*others, replace(manifest, path=MANIFEST)]


def _plain_name(path: str, defaults: Defaults) -> str:
    named = (name for name in _named_files(defaults) if _suffix(name) == _suffix(path))
    return next(named, f"bot{_suffix(path)}")


def _named_files(defaults: Defaults) -> list[str]:
    """The source files that the organiser's commands expect."""
    words = (os.path.normpath(word) for word in (*defaults.build, *defaults.command))
    return [w for w in words if is_program_name(w) and re.fullmatch(r"\w[\w./-]*", w)]


def _folder_for_defaults(files: list[Entry], defaults: Defaults) -> str | None:
    """Where the organiser's commands would work; None if the file that they need is not here."""
    if not defaults.command or not files:
        return None
    outermost = os.path.commonpath([os.path.dirname(entry.path) for entry in files])
    if not (named := _named_files(defaults)):
        return outermost
    if matches := _shallowest(e for e in files if f"/{e.path}".endswith(f"/{named[0]}")):
        return one_of(matches, "file").path.removesuffix(named[0]).rstrip("/")
    is_built = defaults.build and named[0] not in map(os.path.normpath, defaults.build)
    return outermost if is_built else None


def _entry_point(files: list[Entry]) -> Entry:
    scripts = [entry for entry in files if _suffix(entry.path) in _INTERPRETERS]
    if bots := _kit_bots(scripts):
        return one_of(bots, "file")
    top = _shallowest(scripts)
    if not top and (notebooks := [e.path for e in files if _suffix(e.path) == ".ipynb"]):
        raise BotFault(f"{notebooks[0]} {not_a_bot(notebooks)}")
    if not top or any(is_code(e.path) and _suffix(e.path) not in _INTERPRETERS for e in files):
        holds = "to say how to build and run it" if holds_a_bot(files) else "and no program"
        raise BotFault(f"has no {MANIFEST} {holds}")
    named = [e for e in top if re.fullmatch(r"(?i)(bot|main)\.\w+", os.path.basename(e.path))]
    return one_of(named or top, "file")


def _kit_bots(entries: list[Entry]) -> list[Entry]:
    """The Python files that call the kit's `run`. A copy of the kit itself is passed over."""
    scripts = sorted((entry for entry in entries if _suffix(entry.path) == ".py"), key=_depth)
    scripts = [entry for entry in scripts if "arenabot" not in entry.path.split("/")[:-1]]
    texts = ((entry, _start_of(entry)) for entry in scripts[:_MOST_SCRIPTS_READ])
    return [entry for entry, text in texts if b"arenabot" in text and _CALLS_RUN.search(text)]


def _speaks_grpc(script: Entry, files: list[Entry]) -> bool:
    """A program that never names the kit, gRPC or the referee's address can only read lines."""
    sources = sorted((e for e in files if is_code(e.path.lower())), key=_depth)
    texts = map(_start_of, sources[:_MOST_SCRIPTS_READ])
    return _suffix(script.path) == ".jar" or any(map(_SPEAKS_GRPC.search, texts))


def written_manifest(keys: dict[str, object]) -> Entry:
    """A bot.toml with those of the keys that have a value."""
    lines = [f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in keys.items() if v]
    data = "".join(lines).encode(errors="replace")
    return Entry(MANIFEST, "file", len(data), open=partial(io.BytesIO, data))


def _inside(entries: list[Entry], folder: str) -> list[Entry]:
    prefix = f"{folder}/" if folder else ""
    return [replace(e, path=e.path[len(prefix) :]) for e in entries if e.path.startswith(prefix)]


def _shallowest(entries: Iterable[Entry]) -> list[Entry]:
    found = list(entries)
    least = min(map(_depth, found), default=0)
    return [entry for entry in found if _depth(entry) == least]


def _is_manifest(entry: Entry) -> bool:
    return bool(_MANIFEST_NAME.fullmatch(os.path.basename(entry.path)))


def _start_of(entry: Entry) -> bytes:
    return next(entry.chunks(), b"") if entry.kind == "file" else b""


def _depth(entry: Entry) -> int:
    return entry.path.count("/")


def _suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()
