"""Measures a whole tree's memory, processes and disk, from Linux's /proc."""

import os
import signal
import time

from arena.bots.process.supervisor import tree
from arena.bots.process.supervisor.wire import LaunchSpec

_CHECK_EVERY = 0.1
_MOST_SHARE_OF_A_CORE = 0.05
_CONFIRMATIONS = 3
_BYTES_A_FILE = 1024  # what the kernel spends on even an empty one


class UsageMonitor:
    """Measures the tree at intervals, which grow if measuring is costly."""

    def __init__(self, spec: LaunchSpec, sandbox: int | None) -> None:
        """`sandbox` is the pid of the sandbox's first process."""
        self._spec = spec
        self._sandbox = sandbox
        self._unrelated: set[int] = set()
        self.due = time.monotonic() + _CHECK_EVERY

    def exceeded(self) -> str:
        """The limit that the tree is over: "memory", "processes" or "disk"; or else ""."""
        began = time.process_time()
        found = self._check()
        rest = (time.process_time() - began) / _MOST_SHARE_OF_A_CORE
        self.due = time.monotonic() + min(max(_CHECK_EVERY, rest), 1.0)
        return found

    def _check(self) -> str:
        spec, root = self._spec, self._sandbox_root()
        if root:
            folders = _listed(f"{root}/proc")
        else:
            folders = [f"/proc/{pid}" for pid in tree.descendants(self._unrelated)]
        statuses = {folder: _status(folder) for folder in folders}
        if self._sandbox and statuses.get(f"{root}/proc/2") == b"":
            # The bot died while paused, and its parent must wake to say so.
            tree.send_signal(self._sandbox, signal.SIGCONT)
        threads = sum(_field(status, b"Threads") for status in statuses.values())
        # The kernel's limit comes first, where it binds. The one extra is bubblewrap.
        if spec.processes and threads > spec.processes + 1:
            return "processes"
        if self._over_memory(statuses, root):
            return "memory"
        if spec.disk and _disk_used(spec.directory, folders) > spec.disk:
            return "disk"
        return ""

    def _sandbox_root(self) -> str:
        """The way in to the sandbox's own short /proc, once bubblewrap has mounted it."""
        root = f"/proc/{self._sandbox}/root"
        try:
            if self._sandbox and os.stat(f"{root}/proc/1").st_dev != os.stat("/proc").st_dev:
                return root
        except OSError:
            pass
        return ""

    def _over_memory(self, statuses: dict[str, bytes], root: str) -> bool:
        room = self._spec.memory
        room -= 1024 * sum(_field(status, b"VmPTE") for status in statuses.values())
        if root:
            room -= sum(_scratch_used(root + folder) for folder in self._spec.scratch)
        if sum(map(_resident, statuses.values())) <= room:
            return False
        # That sum counts pages that processes share once for each, so now count properly. Even
        # that is too high at the moment of a fork or an exit, so it has to hold for a while.
        for _ in range(_CONFIRMATIONS):
            if sum(_share(process, bool(root)) for process in statuses) <= room:
                return False
            time.sleep(0.005)
        return True


def _listed(folder: str) -> list[str]:
    try:
        return [f"{folder}/{name}" for name in os.listdir(folder) if name.isdigit()]
    except OSError:
        return []


def _field(text: bytes, key: bytes) -> int:
    after = text.partition(b"\n" + key + b":")[2]
    return int(after.split(None, 1)[0]) if after else 0


def _status(process: str) -> bytes:
    """Nothing for a zombie, unless it is only the main thread that has ended."""
    status = tree.read(f"{process}/status")
    if b"\nRssAnon:" in status:
        return status
    others = (tree.read(f"{thread}/status") for thread in _listed(f"{process}/task"))
    return next((status for status in others if b"\nRssAnon:" in status), b"")


def _resident(status: bytes) -> int:
    return 1024 * sum(_field(status, key) for key in (b"RssAnon", b"RssShmem", b"VmSwap"))


def _share(process: str, scratch_is_counted: bool) -> int:
    """A process's share of the memory that no file on disk backs."""
    rollup = tree.read(f"{process}/smaps_rollup")
    if b"Pss_Anon" not in rollup:
        return _resident(_status(process))
    shared = _field(rollup, b"Pss_Shmem")
    if shared and scratch_is_counted:
        nameless = tree.read(f"{process}/smaps").split(b" /dev/zero (deleted)")[1:]
        shared = sum(_field(mapping, b"Pss") for mapping in nameless)
    return 1024 * (_field(rollup, b"Pss_Anon") + _field(rollup, b"SwapPss") + shared)


def _scratch_used(folder: str) -> int:
    try:
        usage = os.statvfs(folder)
    except OSError:
        return 0
    files = usage.f_files - usage.f_ffree
    return (usage.f_blocks - usage.f_bfree) * usage.f_frsize + files * _BYTES_A_FILE


def _disk_used(directory: str, processes: list[str]) -> float:
    """What `directory` holds, with the files that were deleted from it but are still open."""
    device = os.stat(directory).st_dev
    opened = [_opened(fd) for process in processes for fd in _listed(f"{process}/fd")]
    deleted = {s.st_ino: s.st_blocks for s in opened if s and s.st_dev == device and not s.st_nlink}
    return folder_size(directory) + 512 * sum(deleted.values())


def folder_size(directory: str) -> float:
    """Bytes on disk; infinite if part of the folder has been hidden from us."""
    blocks: dict[int, int] = {}
    waiting = [directory]
    while waiting:
        try:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    blocks[entry.inode()] = _blocks(entry)
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return float("inf")
    return 512 * sum(blocks.values())


def _blocks(entry: os.DirEntry[str]) -> int:
    try:
        return max(entry.stat(follow_symlinks=False).st_blocks, 1)
    except FileNotFoundError:
        return 0


def _opened(descriptor: str) -> os.stat_result | None:
    try:
        return os.stat(descriptor)
    except OSError:
        return None
