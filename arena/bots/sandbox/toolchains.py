"""Finds what a sandbox must show for bots to build and run: the system, Python and toolchains.

Only the named parts of each are shown, because credentials live beside them, as Maven's
settings.xml does beside its conf/logging.
"""

import importlib.util
import os
import shutil
import site
import subprocess
import sys
from dataclasses import dataclass, field
from functools import cache
from glob import escape, glob
from importlib.metadata import entry_points
from pathlib import Path

_PREFIX_PARTS = ("bin", "lib", "lib32", "lib64", "libexec", "include")
_SYSTEM = (
    *(f"{prefix}/{part}" for prefix in ("/usr", "/usr/local") for part in _PREFIX_PARTS),
    *("/usr/sbin", "/usr/share"),
    *("/bin", "/sbin", "/lib", "/lib32", "/lib64", "/usr/*-linux-*", "/nix/store"),
    *("/etc/alternatives", "/etc/ld.so.*", "/etc/localtime", "/etc/crypto-policies"),
    *("/etc/java*", "/etc/maven/m2.conf", "/etc/maven/logging", "/etc/ssl/openssl.cnf"),
    # Runtimes size their thread pools and pages by these.
    *("/sys/devices/system/cpu", "/sys/kernel/mm/transparent_hugepage"),
)
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")

_JAVA_PARTS = ("bin", "lib", "conf", "jre", "jmods", "include", "release")
_C_PARTS = ("bin", "lib", "lib64", "libexec", "include", "*-linux-*")
# For each program, the parts that it needs of the folder above its `bin`.
_TOOLS = {
    **dict.fromkeys(("node", "npm", "npx"), ("bin", "lib", "include")),
    **dict.fromkeys(("java", "javac"), _JAVA_PARTS),
    "mvn": ("bin", "boot", "lib", "conf/logging"),
    "gradle": ("bin", "lib"),
    "go": ("bin", "pkg/tool", "pkg/include", "src", "lib", "go.env", "VERSION"),
    **dict.fromkeys(("cargo", "rustc"), ("bin", "lib", "libexec")),
    **dict.fromkeys(("cc", "c++", "gcc", "g++", "clang", "clang++", "make"), _C_PARTS),
    "cmake": ("bin", "lib", "share/cmake*"),
}
_OUR_PACKAGES = ("arena", "arenabot", "pyramidarena", "referee")


@dataclass
class Visible:
    """The part of this machine that every sandbox sees, read-only."""

    shown: set[Path] = field(default_factory=set)
    """Real paths."""
    links: dict[Path, str] = field(default_factory=dict)
    """The links on the way to them."""
    hidden: list[Path] = field(default_factory=list)
    """Folders inside those that are shown."""
    path: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)

    def covers(self, path: Path) -> bool:
        """Whether the real `path` lies inside something that is shown."""
        return not self.shown.isdisjoint(path.parents)

    def show(self, path: Path) -> None:
        if os.path.exists(path):
            self.shown.add(self.follow(path))

    def show_parts(self, folder: Path, parts: tuple[str, ...]) -> None:
        for part in parts:
            for found in glob(os.path.join(escape(str(folder)), part)):
                self.show(Path(found))

    def follow(self, path: Path) -> Path:
        """The real path of something that exists, noting each link on the way."""
        real = Path("/")
        for part in path.parts[1:]:
            real = real.parent if part == ".." else real / part
            if real.is_symlink():
                self.links[real] = os.readlink(real)
                real = self.follow(real.parent / self.links[real])
        return real


@cache
def visible() -> Visible:
    found = Visible()
    found.show_parts(Path("/"), _SYSTEM)
    _show_python(found)
    for tool, parts in _TOOLS.items():
        if program := _locate(tool):
            _show_tool(found, program, parts)
    found.path = list(dict.fromkeys([*found.path, *_SYSTEM_PATH]))
    found.shown = {path for path in found.shown if not found.covers(path)}
    found.links = {link: to for link, to in found.links.items() if not found.covers(link)}
    return found


def _show_python(found: Visible) -> None:
    for prefix in {Path(sys.prefix), Path(sys.base_prefix)}:
        parts = ("lib/python3*", "lib/libpython*") if _is_personal(prefix) else _C_PARTS
        found.show_parts(prefix, (*parts, "pyvenv.cfg"))
    found.show(Path(sys.executable))
    found.path.append(os.path.dirname(sys.executable))

    # An editable install leaves its packages in a checkout, of which nothing else is shown.
    plug_ins = {point.module.split(".")[0] for point in entry_points(group="pyramid_arena.games")}
    roots = []
    for package in sorted({*_OUR_PACKAGES, *plug_ins}):
        if (spec := importlib.util.find_spec(package)) and spec.origin:
            origin = Path(spec.origin)
            path = origin.parent if spec.submodule_search_locations else origin
            found.show(path)
            roots.append(str(path.parent))
            if package == "arenabot":
                found.hidden.append(path / "levels")  # or an entry could play as `level10`
    for folder in sys.path:
        if os.path.basename(folder) in ("site-packages", "dist-packages"):
            found.show(Path(folder).absolute())
            roots.append(folder)
    if extra := [root for root in dict.fromkeys(roots) if root not in site.getsitepackages()]:
        found.environment["PYTHONPATH"] = ":".join(extra)


def _locate(tool: str) -> Path | None:
    if not (program := shutil.which(tool)):
        return None
    path = Path(program).absolute()
    if not (manager := _manager_of(path)):
        return path
    try:
        answer = subprocess.run(
            [manager, "which", tool],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=10,
            env={**os.environ, "RUSTUP_AUTO_INSTALL": "0"},
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    real = Path(os.fsdecode(answer).strip())
    return real if real.is_absolute() and os.path.isfile(real) else None


def _manager_of(program: Path) -> str | None:
    """rustup, asdf and their kin put stand-ins on the PATH, which need their own home to work."""
    if program.parent.name == "shims":
        return program.parent.parent.name.lstrip(".")
    rustup = program.resolve().with_name("rustup")
    return str(rustup) if rustup.exists() and rustup.samefile(program) else None


def _show_tool(found: Visible, program: Path, parts: tuple[str, ...]) -> None:
    real = found.follow(program)
    found.show(real)
    if str(program.parent) not in _SYSTEM_PATH:
        found.path.append(str(program.parent))
    home = real.parent.parent
    if real.parent.name == "bin" and not _is_personal(home):
        found.show_parts(home, parts)


def _is_personal(folder: Path) -> bool:
    """Whether its `bin` and `lib` hold the organiser's own things, and not one toolchain's."""
    home = Path.home().resolve()
    return folder.resolve() in (home, home / ".local")
