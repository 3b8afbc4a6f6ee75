"""Compiles the C libraries when the package is built or installed.

In a checkout, `python hatch_build.py` compiles them again.
"""

import os
import platform
import shlex
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent
KIT = ROOT / "clients/python"
LIBRARIES = {
    "arenabot/native/libpyramid_rules.so": "clients/native/pyramid_rules.c",
    "arenabot/levels/libengine.so": "engine/engine.c",
}
"""By its place in the package, the source of each."""


def compile_into(folder: Path) -> None:
    with ThreadPoolExecutor() as pool:
        outputs = (folder / name for name in LIBRARIES)
        list(pool.map(_compile, (ROOT / source for source in LIBRARIES.values()), outputs))


def _compile(source: Path, library: Path) -> None:
    library.parent.mkdir(parents=True, exist_ok=True)
    # Overwriting a library would crash the processes that have loaded it.
    fresh = library.with_suffix(f".{os.getpid()}.so")
    zig = [sys.executable, "-m", "ziglang", "cc", "-mcpu=baseline"]
    subprocess.run([*(_system_compiler() or zig), *_flags(), source, "-o", fresh], check=True)
    fresh.replace(library)


def _flags() -> list[str]:
    flags = ["-std=c11", "-O2", "-g0", "-DNDEBUG", "-fPIC", "-shared", f"-I{ROOT}/clients/native"]
    if platform.machine() == "x86_64":
        flags.append("-mpopcnt")  # numpy needs it too
    if sys.platform == "linux":
        # With no C library to link, a wheel serves every Linux, and zig builds nothing else.
        flags += ["-nostdlib", "-fno-stack-protector", "-Wl,-Bsymbolic"]
    return flags


@cache
def _system_compiler() -> list[str] | None:
    """`CC` or `cc`, if it works. Downloading zig takes longer than all the compiling."""
    command = shlex.split(os.environ.get("CC") or "cc")
    with TemporaryDirectory() as folder:
        source = Path(folder, "trial.c")
        source.write_text('#include "text.h"\n#include <stdint.h>\nuint64_t trial;\n')
        try:
            trial = [*command, *_flags(), source, "-o", source.with_suffix(".so")]
            subprocess.run(trial, check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            return None
    return command


class CompileLibraries(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return [] if _system_compiler() else ["ziglang>=0.13"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = TemporaryDirectory()
        if version == "editable":
            compile_into(KIT)
            return
        folder = Path(self._folder.name)
        compile_into(folder)
        build_data["force_include"] |= {str(folder / name): name for name in LIBRARIES}
        # The libraries are loaded with ctypes, so the wheel suits every version of Python.
        machine = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data |= {"pure_python": False, "tag": f"py3-none-{machine}"}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()


if __name__ == "__main__":
    compile_into(KIT)
