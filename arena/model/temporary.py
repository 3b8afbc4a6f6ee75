"""Temporary folders that are removed however this process ends, even by SIGKILL.

They share a root, and a small process removes that as soon as its pipe from us closes. Should it be
killed too, the next command finds that nobody has the root locked, and removes it.
"""

import fcntl
import os
import re
import subprocess
import tempfile
import threading
import time
import weakref
from contextlib import suppress
from pathlib import Path

_PREFIX = "arena-tmp-"
_TOUCH_SECONDS = 3600
# With no line from us, we were killed, and our workers may write for a moment yet. A build may
# have left a folder that can't be entered.
_REMOVER = """
read -r _ || sleep 1
rm -rf -- "$0" || { chmod -R u+rwx "$0"; rm -rf -- "$0"; }
"""


class TemporaryFolder(tempfile.TemporaryDirectory[str]):
    """In `parent`, or else where the system keeps such folders. Other users can't enter it."""

    def __init__(self, parent: Path | str | None = None) -> None:
        key = os.getpid(), os.path.abspath(parent or tempfile.gettempdir())
        with _making:
            root = _roots[key] = _roots.get(key) or _Root(key[1])
        super().__init__(prefix="", dir=root.path, ignore_cleanup_errors=True)
        self._root: _Root | None = root

    def cleanup(self) -> None:
        super().cleanup()
        self._root = None


def socket_folder() -> TemporaryFolder:
    """A Unix socket's path must be short, and must pass through every language's URI parser."""
    is_plain = re.fullmatch(r"[A-Za-z0-9_./-]{1,60}", tempfile.gettempdir())
    return TemporaryFolder(None if is_plain else "/tmp")


def keep_in_use() -> None:
    """Call it now and then in long work, or a cleaner of unused temporary files may take ours."""
    with _making:
        roots = [root for root in _roots.values() if time.time() - root.touched > _TOUCH_SECONDS]
    for root in roots:
        root.touched = time.time()
        touch = ["touch", "-a", "-c", "-h", "{}", "+"]
        subprocess.run(["find", str(root.path), "-exec", *touch], capture_output=True, check=False)


class _Root:
    """It lasts as long as any folder in it."""

    def __init__(self, parent: str) -> None:
        for left in Path(parent).glob(f"{_PREFIX}*"):
            with suppress(OSError):
                _remove_if_abandoned(left)
        # It gets its name only once it is locked, or another command could take it for abandoned.
        draft = Path(tempfile.mkdtemp(prefix=".", dir=parent))
        lock = os.open(draft, os.O_RDONLY)
        with suppress(OSError):  # Some network disks have no locks. Nothing is swept there.
            fcntl.flock(lock, fcntl.LOCK_EX)
        self.path = draft.rename(draft.with_name(_PREFIX + draft.name[1:]))
        self.touched = time.time()
        weakref.finalize(self, _end, os.getpid(), _remover(self.path), lock)


_roots: weakref.WeakValueDictionary[tuple[int, str], _Root] = weakref.WeakValueDictionary()
_making = threading.Lock()


def _remover(folder: Path) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        ["/bin/sh", "-c", _REMOVER, folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        env={"PATH": os.pathsep.join([os.defpath, *os.get_exec_path()])},
        start_new_session=True,
    )


def _end(owner: int, remover: subprocess.Popen[bytes], lock: int) -> None:
    if os.getpid() == owner:  # A fork of ours has no say.
        remover.communicate(b"\n")
    os.close(lock)


def _remove_if_abandoned(root: Path) -> None:
    lock = os.open(root, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        if os.fstat(lock).st_uid == os.geteuid():
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            _remover(root).communicate(b"\n")
    finally:
        os.close(lock)
