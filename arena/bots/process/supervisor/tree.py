"""The supervisor's descendants. Beyond Linux, one whose parent has died is lost."""

import os
import signal
import sys
import time

LINUX = sys.platform == "linux"
_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36


def _prctl(option: int, value: int) -> None:
    if LINUX:
        import ctypes

        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)


def adopt_orphans() -> None:
    """Makes a daemon our child when its parent exits, so that it stays in the tree."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def die_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def read(path: str) -> bytes:
    """A file of /proc; nothing if its process has gone."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except OSError:
        return b""


def descendants(unrelated: set[int], of: int = 0) -> list[int]:
    """Of this process or another, parents before their children.

    Reading all of /proc takes milliseconds from a bot on the same core, so those processes that
    are surely not ours are noted in `unrelated`, and passed over the next time.
    """
    alive = {int(name) for name in os.listdir("/proc") if name.isdigit()} if LINUX else set()
    unrelated &= alive
    children: dict[int, list[int]] = {}
    for pid in alive - unrelated:
        if stat := read(f"/proc/{pid}/stat"):
            children.setdefault(int(stat.rpartition(b")")[2].split()[1]), []).append(pid)
    ours = _pop_descendants([of or os.getpid()], children)
    # One whose parent has just died is in neither list, and is read again.
    unrelated.update(_pop_descendants(list(children.keys() & (unrelated | {0})), children))
    return ours


def descendants_by_ps() -> list[int]:
    """Where there is no /proc."""
    children: dict[int, list[int]] = {}
    with os.popen("ps -A -o ppid= -o pid=") as lines:
        for parent, pid in map(str.split, lines):
            children.setdefault(int(parent), []).append(int(pid))
    return _pop_descendants([os.getpid()], children)


def _pop_descendants(parents: list[int], children: dict[int, list[int]]) -> list[int]:
    found = list(parents)
    for pid in found:
        found += children.pop(pid, ())
    return found[len(parents) :]


def send_signal(target: int, number: int) -> None:
    """Signals a process, or a group if `target` is negative, unless it has gone."""
    try:
        os.kill(target, number)
    except (ProcessLookupError, PermissionError):
        return


def reap(statuses: dict[int, int]) -> bool:
    """Notes the exit status of each dead child, and says whether any child is left."""
    try:
        while (dead := os.waitpid(-1, os.WNOHANG))[0]:
            statuses[dead[0]] = os.waitstatus_to_exitcode(dead[1])
    except ChildProcessError:
        return False
    return True


def kill_all(first: int | None, statuses: dict[int, int]) -> None:
    """Kills the process or group `first`, and returns when nothing at all is left.

    Orphans come to us, so no child means no descendant.
    """
    for target in filter(None, [first] if LINUX else [first, *descendants_by_ps()]):
        send_signal(target, signal.SIGKILL)
    pause = 0.001
    while reap(statuses):
        for pid in descendants(set()):
            send_signal(pid, signal.SIGKILL)
        time.sleep(pause)
        pause = min(2 * pause, 0.1)
