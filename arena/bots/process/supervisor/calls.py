"""Answers the few system calls of a sandboxed bot that a filter alone can't judge.

A bot is paused through its one process group, so `setpgid` and `setsid` do nothing in a sandbox.
Programs such as `timeout` then signal a group that they believe is their own. So here a process
counts as leading a group of its descendants. They also need POSIX timers, which are safe unless
they deliver SIGCONT; only /proc can tell which signal a timer has.

With SA_NOCLDWAIT, children end without a trace in /proc. So where the cpu clock has only /proc to
go by, that flag is refused.

The kernel passes these calls to the supervisor: see seccomp_unotify(2).
"""

import ctypes
import errno
import fcntl
import os
import select
import signal
import stat
import struct

from arena.bots.process.supervisor import tree

_PR_SET_NO_NEW_PRIVS, _SET_MODE_FILTER, _NEW_LISTENER = 38, 1, 8
_MARKS = range(256, 512)  # The kernel keeps 9 bits, and its default is below these.
_RECEIVE, _SEND, _CONTINUE = 0xC0502100, 0xC0182101, 1
# Of struct seccomp_notif: the id, the thread, the call's number and its first two arguments.
_REQUEST = struct.Struct("=QI4xi12xi4xi36x")
_SECOND_AS_ADDRESS = struct.Struct("=40xQ32x")
_FLAGS_AT, _SA_NOCLDWAIT = 8, 2  # in struct sigaction


def listen(program: bytes, seccomp_call: int, bwrap: str) -> int | None:
    """Filters this process and its future children. None where the kernel can't, or must not."""
    if not os.path.exists("/proc/self/timers") or os.stat(bwrap).st_mode & stat.S_ISUID:
        return None
    libc = ctypes.CDLL(None)
    steps = ctypes.create_string_buffer(program)
    described = struct.pack("HP", len(program) // 8, ctypes.addressof(steps))
    libc.prctl(_PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    numbers = map(ctypes.c_long, (seccomp_call, _SET_MODE_FILTER, _NEW_LISTENER))
    listener: int = libc.syscall(*numbers, described)
    return listener if listener >= 0 else None


def answer(listener: int, names: dict[int, str]) -> None:
    """Answers the call that is waiting, unless its caller has been interrupted or killed."""
    request = bytearray(_REQUEST.size)
    try:
        fcntl.ioctl(listener, _RECEIVE, request)
    except OSError:
        return
    id, thread, number, first, second = _REQUEST.unpack(request)
    value, error, flags, targets = 0, 0, 0, []
    if names[number] == "getpgid":
        value, flags = first, 0 if first > 0 else _CONTINUE
    elif names[number] == "setpgid":
        if first == second == 0:
            _mark_as_leader(thread)
    elif names[number] == "timer_settime":
        error, flags = (0, _CONTINUE) if _is_harmless(thread, first) else (errno.EPERM, 0)
    elif names[number] == "rt_sigaction":
        (action,) = _SECOND_AS_ADDRESS.unpack(request)
        abandons = _byte_at(thread, action + _FLAGS_AT) & _SA_NOCLDWAIT
        error, flags = (errno.EINVAL, 0) if abandons else (0, _CONTINUE)
    else:
        targets = _group(thread, -first)
        error = 0 if targets else errno.ESRCH
        error = error if 0 <= second < signal.NSIG and second != signal.SIGCONT else errno.EINVAL
    try:
        # First, since a signal to the caller would make it start the call again.
        fcntl.ioctl(listener, _SEND, struct.pack("=QqiI", id, value, -error, flags))
    except OSError:
        return
    # Parents first, or one could see its child die and exit as if it had not been signalled.
    for pid in targets if not error else ():
        tree.send_signal(pid, second)


def read_answering(pipe: int, listeners: list[int], names: dict[int, str]) -> bytes:
    """All that comes through the pipe, whose writer may first need a call answered."""
    data = b""
    while True:
        for source in select.select([pipe, *listeners], [], [])[0]:
            if source != pipe:
                answer(source, names)
            elif more := os.read(pipe, 4096):
                data += more
            else:
                return data


def _byte_at(thread: int, address: int) -> int:
    """In that thread's memory. 0 if it can't be read."""
    byte, one = ctypes.c_uint8(), ctypes.c_ulong(1)
    ours, theirs = (struct.pack("PN", at % 2**64, 1) for at in (ctypes.addressof(byte), address))
    ctypes.CDLL(None).process_vm_readv(thread, ours, one, theirs, one, ctypes.c_ulong(0))
    return byte.value


def _is_harmless(thread: int, timer: int) -> bool:
    about = (b"\n" + tree.read(f"/proc/{thread}/timers")).partition(b"\nID: %d\nsignal: " % timer)
    return bool(about[1]) and not about[2].startswith(b"%d/" % signal.SIGCONT)


def _group(caller: int, leader: int) -> list[int]:
    """`leader`, as the sandbox numbers it, and its descendants. 0 stands for the caller."""
    ours, outside = tree.descendants(set()), len(_ids(os.getpid(), b"NStgid"))
    if leader == 0:
        found = _ids(caller, b"Tgid")
    else:
        found = [pid for pid in ours if _ids(pid, b"NStgid")[outside:] == [leader]]
    if not found:
        return []
    mark, parent = _mark_of(found[0]), _ids(found[0], b"PPid")
    is_leader = mark in _MARKS and mark not in map(_mark_of, parent)
    marked = [pid for pid in ours if _mark_of(pid) == mark] if is_leader else []
    return list(dict.fromkeys([*found, *tree.descendants(set(), found[0]), *marked]))


def _mark_as_leader(pid: int) -> None:
    """So that its descendants are found even when their parents have died.

    The mark is its core dump filter, which children inherit, and which a sandbox has no use for.
    """
    unused = set(_MARKS) - set(map(_mark_of, tree.descendants(set())))
    try:
        with open(f"/proc/{pid}/coredump_filter", "w") as file:
            file.write(str(min(unused, default=0)))
    except OSError:
        return


def _mark_of(pid: int) -> int:
    return int(tree.read(f"/proc/{pid}/coredump_filter") or b"0", 16)


def _ids(pid: int, key: bytes) -> list[int]:
    after = tree.read(f"/proc/{pid}/status").partition(b"\n" + key + b":")[2]
    return list(map(int, after.partition(b"\n")[0].split()))
