"""The bubblewrap command line that confines one bot or one build."""

import os
import secrets
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from arena.hosting.toolchains import view

BOT = "/bot"
SOCKET = "/run/arena/referee.sock"
_MOST_SEPARATE_ENTRIES = 200
# No distribution gives these ids to anyone.
_UNUSED_IDS = range(0x7000_0000, 0x7FFE_0000)


@dataclass(frozen=True, kw_only=True)
class Sandbox:
    folder: Path
    """Seen as /bot."""
    building: bool
    """A build changes the folder itself. A bot can only add files to its own view of it."""
    hidden: tuple[Path, ...]
    """Kept out of sight even if they lie inside a toolchain."""
    socket: Path | None
    user: int | None
    """From `stranger`."""
    memory: int
    processes: int
    disk: int

    @property
    def scratch(self) -> tuple[str, ...]:
        """The folders that are held in memory."""
        return ("/tmp", "/dev/shm") if self.building else ("/tmp", "/dev/shm", BOT)

    def command(self, inner: list[str]) -> list[str]:
        return [
            shutil.which("bwrap") or "bwrap",
            *("--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts"),
            *("--unshare-cgroup-try", "--hostname", "localhost"),
            *("--die-with-parent", "--new-session", "--cap-drop", "ALL"),
            *self._privileges(),
            *("--proc", "/proc", "--dev", "/dev"),
            *_tmpfs("/dev/shm", self.memory + self.disk),
            *_tmpfs("/tmp", self.disk),
            *self._machine(),
            *self._bot(),
            *(("--ro-bind", str(self.socket), SOCKET) if self.socket else ()),
            *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", BOT, "--"),
            *self._step_down(),
            # Set outside, this would count all of the organiser's processes too. It is above the
            # limit so that the watch sees the excess, and can name the cause.
            *("prlimit", f"--nproc={self.processes + 16}", "--"),
            *inner,
        ]

    def environment(self) -> dict[str, str]:
        """Nothing of the organiser's."""
        return {
            **view().environment,
            "PATH": ":".join(view().path),
            "HOME": "/tmp",
            "USER": "bot",
            "LANG": "C.UTF-8",
            # Java would size its heap by the whole machine, and look its user up for a home.
            "JAVA_TOOL_OPTIONS": f"-XX:MaxRAM={self.memory} -XX:MaxRAMPercentage=70 "
            "-Duser.home=/tmp",
        }

    def _privileges(self) -> list[str]:
        if self.user is None:
            return ["--unshare-user"]
        return ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]

    def _step_down(self) -> list[str]:
        if self.user is None:
            return []
        ids = (f"--reuid={self.user}", f"--regid={self.user}", "--clear-groups")
        return ["setpriv", *ids, "--inh-caps=-all", "--"]

    def _machine(self) -> list[str]:
        machine = view()
        arguments = []
        # Left to itself, bubblewrap would make these folders for their owner alone.
        parents = {p for path in (*machine.shown, *machine.links) for p in path.parents[:-1]}
        for folder in sorted(parents | {Path(SOCKET).parent}):
            arguments += ["--dir", str(folder)]
        for path in sorted(machine.shown):
            arguments += ["--ro-bind", str(path), str(path)]
        for link, target in machine.links.items():
            arguments += ["--symlink", target, str(link)]
        covered = {path for path in map(Path.resolve, self.hidden) if machine.covers(path)}
        for path in covered:
            if path.is_dir() and covered.isdisjoint(path.parents):
                arguments += ["--tmpfs", str(path), "--remount-ro", str(path)]
        return arguments

    def _bot(self) -> list[str]:
        if self.building:
            return ["--bind", str(self.folder), BOT]
        entries = list(self.folder.iterdir())
        if len(entries) > _MOST_SEPARATE_ENTRIES:
            return ["--ro-bind", str(self.folder), BOT]
        arguments = _tmpfs(BOT, self.disk)
        for entry in entries:
            # Binding a link would follow it, out here where it can reach anything.
            if entry.is_symlink():
                arguments += ["--symlink", os.readlink(entry), f"{BOT}/{entry.name}"]
            elif entry.is_file() or entry.is_dir():
                arguments += ["--ro-bind", str(entry), f"{BOT}/{entry.name}"]
        return arguments


def stranger() -> int | None:
    """A user id for one sandbox alone if we are root, whom no limit on processes binds."""
    return secrets.choice(_UNUSED_IDS) if _is_real_root() else None


@cache
def _is_real_root() -> bool:
    """Root in a rootless container is an ordinary user to the kernel."""
    if os.geteuid() != 0:
        return False
    ids = Path("/proc/self/uid_map")
    return not ids.exists() or ids.read_text().split() == ["0", "0", str(2**32 - 1)]


def _tmpfs(folder: str, size: int) -> list[str]:
    sized = ["--size", str(size)] if _can_size_tmpfs() else []
    return [*sized, "--perms", "1777", "--tmpfs", folder]


@cache
def _can_size_tmpfs() -> bool:
    """Before bubblewrap 0.7, only the memory limit bounds a scratch folder."""
    return b"--size" in subprocess.run(["bwrap", "--help"], capture_output=True).stdout
