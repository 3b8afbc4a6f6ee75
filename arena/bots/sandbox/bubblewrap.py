"""The bubblewrap command line that confines one bot or one build."""

import os
import secrets
import shutil
import stat
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from arena.bots.sandbox.toolchains import visible

BOT = "/bot"
SOCKET = "/run/arena/referee.sock"
CLOCK = "/run/arena/clock"
_TO_COPY = "/run/arena/files"
_COPY_THEN_RUN = f'cp -RP {_TO_COPY}/. {BOT} && exec "$@"'
# Each bind and each copy slows the start. Counting every file as 16 kB bounds their number.
_MOST_SEPARATE_ENTRIES = 200
_MOST_COPIED_BYTES, _LEAST_COPIED_BYTES = 4 * 2**20, 16 * 2**10
_KEEP_SETUID = ("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID")
_CAP_SYS_ADMIN = 1 << 21
# No distribution gives these ids to anyone.
_UNUSED_IDS = range(0x7000_0000, 0x7FFE_0000)


@dataclass(frozen=True, kw_only=True)
class Sandbox:
    folder: Path
    """Seen as /bot."""
    building: bool
    """A build changes the folder itself. What a bot writes goes when it does."""
    hidden: tuple[Path, ...]
    """Not shown, even if they lie inside a toolchain."""
    socket: Path | None
    clock: Path | None = None
    user: int | None
    """From `unused_user_id`."""
    memory: int
    processes: int
    disk: int

    @property
    def scratch(self) -> tuple[str, ...]:
        """The folders that are held in memory."""
        return ("/tmp", "/dev/shm") if self.building else ("/tmp", "/dev/shm", BOT)

    def command(self, inner: list[str]) -> list[str]:
        entries = [] if self.building else sorted(self.folder.iterdir())
        copied = _small_entries(entries, min(_MOST_COPIED_BYTES, self.disk // 4))
        return [
            shutil.which("bwrap") or "bwrap",
            *("--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts"),
            *("--unshare-cgroup-try", "--hostname", "localhost"),
            *("--die-with-parent", "--new-session", "--cap-drop", "ALL"),
            *(("--unshare-user",) if self.user is None else _KEEP_SETUID),
            *("--proc", "/proc", "--dev", "/dev"),
            *_tmpfs("/dev/shm", self.memory + self.disk),
            *_tmpfs("/tmp", self.disk),
            *self._machine(),
            *self._bot(entries, copied),
            *(("--ro-bind", str(self.socket), SOCKET) if self.socket else ()),
            *(("--ro-bind", str(self.clock), CLOCK) if self.clock else ()),
            *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", BOT, "--"),
            *self._drop_root(),
            # Set outside the sandbox, this limit would count the organiser's processes too.
            *("prlimit", f"--nproc={self.processes}", "--"),
            *(("sh", "-c", _COPY_THEN_RUN, "sh") if copied else ()),
            *inner,
        ]

    def environment(self) -> dict[str, str]:
        """None of the organiser's variables are passed on."""
        heap = self.memory * 7 // 10 // 2**20
        return {
            **visible().environment,
            "PATH": ":".join(visible().path),
            "HOME": "/tmp",
            "USER": "bot",
            "LANG": "C.UTF-8",
            # These runtimes would size their heaps by the whole machine.
            "JAVA_TOOL_OPTIONS": f"-Xmx{heap}m -Duser.home=/tmp",
            "NODE_OPTIONS": f"--max-old-space-size={heap}",
            "GOMEMLIMIT": f"{heap}MiB",
        }

    def _drop_root(self) -> list[str]:
        if self.user is None:
            return []
        ids = (f"--reuid={self.user}", f"--regid={self.user}", "--clear-groups")
        return ["setpriv", *ids, "--inh-caps=-all", "--"]

    def _machine(self) -> list[str]:
        machine = visible()
        arguments = []
        # Left to itself, bubblewrap would make these folders for their owner alone.
        parents = {p for path in (*machine.shown, *machine.links) for p in path.parents[:-1]}
        for folder in sorted(parents | {Path(SOCKET).parent}):
            arguments += ["--dir", str(folder)]
        for path in sorted(machine.shown):
            arguments += ["--ro-bind", str(path), str(path)]
        for link, target in machine.links.items():
            arguments += ["--symlink", target, str(link)]
        hidden = map(Path.resolve, (*self.hidden, *machine.hidden))
        covered = {path for path in hidden if machine.covers(path)}
        for path in covered:
            if path.is_dir() and covered.isdisjoint(path.parents):
                arguments += ["--tmpfs", str(path), "--remount-ro", str(path)]
        return arguments

    def _bot(self, entries: list[Path], copied: list[Path]) -> list[str]:
        if self.building:
            return ["--bind", str(self.folder), BOT]
        if len(entries) > _MOST_SEPARATE_ENTRIES:
            return ["--ro-bind", str(self.folder), BOT]
        arguments = [*_tmpfs(BOT, self.disk), "--dir", _TO_COPY]
        for entry in entries:
            # Binding a link would follow it, out here where it can reach anything.
            if entry.is_symlink():
                arguments += ["--symlink", os.readlink(entry), f"{BOT}/{entry.name}"]
            elif entry.is_file() or entry.is_dir():
                place = _TO_COPY if entry in copied else BOT
                arguments += ["--ro-bind", str(entry), f"{place}/{entry.name}"]
        return arguments


def _small_entries(entries: list[Path], room: int) -> list[Path]:
    """Those that are copied and not bound read-only, so that a bot can rewrite its own files."""
    if len(entries) > _MOST_SEPARATE_ENTRIES:
        return []
    small = []
    for entry in entries:
        if (size := _size_up_to(entry, room)) <= room:
            small.append(entry)
            room -= size
    return small


def _size_up_to(entry: Path, most: int) -> int:
    size, waiting = 0, [entry]
    while waiting and size <= most:
        path = waiting.pop()
        status = path.lstat()
        size += max(status.st_size, _LEAST_COPIED_BYTES)
        if stat.S_ISDIR(status.st_mode):
            waiting += path.iterdir()
    return size


def unused_user_id() -> int | None:
    """If we are root, a user id for one sandbox, since limits on processes don't bind root."""
    return secrets.choice(_UNUSED_IDS) if _is_real_root() else None


@cache
def _is_real_root() -> bool:
    """Root in a container may lack the ids or capabilities, and then needs a user namespace."""
    if os.geteuid() != 0:
        return False
    ids = Path("/proc/self/uid_map")
    if ids.exists() and ids.read_text().split() != ["0", "0", str(2**32 - 1)]:
        return False
    capabilities = Path("/proc/self/status").read_text().partition("CapEff:")[2].split()[0]
    return bool(int(capabilities, 16) & _CAP_SYS_ADMIN)


def _tmpfs(folder: str, size: int) -> list[str]:
    sized = ["--size", str(size)] if _can_size_tmpfs() else []
    return [*sized, "--perms", "1777", "--tmpfs", folder]


@cache
def _can_size_tmpfs() -> bool:
    """Before bubblewrap 0.7, only the memory limit bounds a scratch folder."""
    return b"--size" in subprocess.run(["bwrap", "--help"], capture_output=True).stdout
