"""Compiles the native rules for the JavaScript kit.

It is done when a starter first needs it. The compiler is a large download, which would slow every
installation of the arena for the sake of one kit.
"""

import hashlib
import os
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from arena.bots.starters.native import SOURCE
from arena.model.errors import WorkError
from arena.model.files import whole
from arena.model.temporary import TemporaryFolder

_COMPILER = "ziglang>=0.13"
_FLAGS = "--target=wasm32-freestanding -O2 -nostdlib -mbulk-memory -Wl,--no-entry -rdynamic -s"
_ADVICE = "Install the package ziglang beside the arena, and try again."


def webassembly(library: dict[str, bytes]) -> bytes:
    """`library` holds the C files by name. The result is kept in the user's cache."""
    digest = hashlib.sha256(b"".join([_FLAGS.encode(), *library.values()])).hexdigest()
    cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
    kept = cache / "pyramid-arena" / f"pyramid_rules-{digest[:16]}.wasm"
    with suppress(OSError):
        return kept.read_bytes()
    compiled = _compile(library)
    with suppress(OSError, WorkError):  # At worst it is compiled again.
        kept.parent.mkdir(parents=True, exist_ok=True)
        with whole(kept) as file:
            file.write(compiled)
    return compiled


def _compile(library: dict[str, bytes]) -> bytes:
    with TemporaryFolder() as temporary:
        folder = Path(temporary)
        for name, content in library.items():
            (folder / name).write_bytes(content)
        if not find_spec("ziglang"):
            print("Fetching ziglang, to compile the rules to WebAssembly", file=sys.stderr)
            fetch = ["pip", "install", "--no-compile", "--target", ".", _COMPILER]
            _run(fetch, folder, f"can't fetch a compiler for WebAssembly. {_ADVICE}")
        build = ["ziglang", "cc", *_FLAGS.split(), SOURCE, "-o", "rules.wasm"]
        _run(build, folder, "can't compile the native rules to WebAssembly")
        return (folder / "rules.wasm").read_bytes()


def _run(module: list[str], folder: Path, failure: str) -> None:
    own = {"PYTHONPATH": str(folder), "ZIG_GLOBAL_CACHE_DIR": str(folder / "cache")}
    done = subprocess.run(
        [sys.executable, "-m", *module],
        cwd=folder,
        env=os.environ | own,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
    )
    if done.returncode:
        raise WorkError("\n".join([failure, *done.stderr.splitlines()[-5:]]))
