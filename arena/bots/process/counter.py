"""Linux's own count of the processor time of a process and all that it will ever start.

Unlike /proc, it keeps the time of a child that nobody waits for. See perf_event_open(2).
"""

import ctypes
import os
import struct
from typing import BinaryIO

from arena.bots.sandbox.seccomp import call_number

_SOFTWARE, _TASK_CLOCK, _CLOSE_ON_EXEC = 1, 1, 8
# An ordinary user may only ask to leave the kernel out. This clock counts its time all the same.
_INHERIT, _EXCLUDE_KERNEL, _EXCLUDE_HYPERVISOR = 1 << 1, 1 << 5, 1 << 6
# Of struct perf_event_attr, as it first was: the type, its size, the event and the flags.
_ATTRIBUTES = struct.Struct("=IIQ24xQ16x")


def open_counter(pid: int) -> BinaryIO | None:
    """None where the system forbids it, as Docker does, and Debian and Ubuntu unless for root."""
    flags = _INHERIT | _EXCLUDE_KERNEL | _EXCLUDE_HYPERVISOR
    attributes = _ATTRIBUTES.pack(_SOFTWARE, _ATTRIBUTES.size, _TASK_CLOCK, flags)
    try:
        call = ctypes.c_long(call_number("perf_event_open"))
    except ValueError:  # a processor whose calls we don't know
        return None
    arguments = map(ctypes.c_long, (pid, -1, -1, _CLOSE_ON_EXEC))
    descriptor = ctypes.CDLL(None).syscall(call, attributes, *arguments)
    return os.fdopen(descriptor, "rb", buffering=0) if descriptor >= 0 else None


def read_counter(counter: BinaryIO) -> int:
    """In nanoseconds."""
    return int.from_bytes(counter.read(8), "little")
