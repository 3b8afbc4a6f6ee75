"""What a bot's threads and children have run and waited. In nanoseconds."""

import os
import signal
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import psutil

from arena.bots.process.counter import open_counter, read_counter
from arena.bots.process.supervisor.tree import read

TICK = 10**9 // os.sysconf("SC_CLK_TCK")
"""The unit of the coarser figures in /proc."""
_REST_FOR_EACH_READING = 100


class Usage(NamedTuple):
    cpu: int
    waited: int
    """For a core, added up over its threads."""
    supervising: int
    """The processor time of its supervisor, which is not the bot's."""


@cache
def can_measure() -> bool:
    """Finely enough to charge a bot by."""
    return all(os.path.exists(f"/proc/thread-self/{name}") for name in ("schedstat", "children"))


@dataclass
class _Tree:
    """A supervisor and the processes below it, as they are now."""

    cpu: dict[int, int] = field(default_factory=dict)
    waits: dict[str, int] = field(default_factory=dict)
    """By thread."""
    groups: dict[int, int] = field(default_factory=dict)
    reaped: int = 0
    """The time of the children that have been waited for."""
    abandons_children: bool = False


class Meter:
    """Running totals for all the processes below one supervisor."""

    def __init__(self, supervisor: int, *, sets_charge: bool = False) -> None:
        """With `sets_charge` nothing may escape it, so make it before the bot starts."""
        self.groups: set[int] = set()
        """The bot's process groups, as of the last reading."""
        self._supervisor = supervisor
        self._counter = open_counter(supervisor) if sets_charge else None
        self.lacks_counter = sets_charge and not self._counter
        """If so, a child that nobody waits for could go uncharged."""
        self._tree = _Tree()
        self._ended = self._seen = self._unseen = 0
        self._read_at = self._due = time.monotonic_ns()
        self._usage = Usage(0, 0, 0)

    def close(self) -> None:
        if self._counter:
            self._counter.close()
            self._counter = None

    def recent(self) -> Usage:
        """Reads only as often as costs a hundredth of a core."""
        return self.read() if time.monotonic_ns() >= self._due else self._usage

    def read(self) -> Usage:
        now, began = time.monotonic_ns(), time.thread_time_ns()
        counted = read_counter(self._counter) if self._counter else 0
        before, tree = self._tree, (_from_proc if can_measure() else _from_psutil)(self._supervisor)
        supervising = tree.cpu.pop(self._supervisor, self._usage.supervising)
        self.groups = {group for pid, group in tree.groups.items() if pid != self._supervisor}
        # A child that nobody waits for is in no parent's total, so its last reading stands.
        for pid in before.cpu.keys() - tree.cpu.keys():
            if os.path.exists(f"/proc/{pid}"):  # the walk missed it as it changed parents
                tree.cpu[pid] = before.cpu[pid]
            else:
                self._ended += before.cpu[pid]
        seen = max(self._seen, sum(tree.cpu.values()) + max(tree.reaped, self._ended))
        waited = sum(max(0, wait - before.waits.get(t, 0)) for t, wait in tree.waits.items())
        if self.lacks_counter and (tree.abandons_children or before.abandons_children):
            # Children that came and went since the last reading may have used all the rest.
            self._unseen += max(0, now - self._read_at - (seen - self._seen) - waited)
        total = max(self._usage.cpu, seen + self._unseen, counted - supervising)
        self._usage = Usage(total, self._usage.waited + waited, supervising)
        self._tree, self._seen, self._read_at = tree, seen, now
        self._due = now + _REST_FOR_EACH_READING * (time.thread_time_ns() - began)
        return self._usage


def _from_proc(supervisor: int) -> _Tree:
    tree, pids = _Tree(), [supervisor]
    for pid in pids:
        with suppress(OSError, IndexError):  # it has just ended
            # What clock_getcpuclockid gives: all the threads that the process ever had.
            tree.cpu[pid] = time.clock_gettime_ns(~pid << 3 | 2)
            # The fields of proc_pid_stat(5), from the third on.
            stat = read(f"/proc/{pid}/stat").rpartition(b")")[2].split()
            tree.groups[pid] = int(stat[2])
            tree.reaped += TICK * (int(stat[13]) + int(stat[14]))
            tree.abandons_children |= bool(int(stat[30]) >> (signal.SIGCHLD - 1) & 1)
            for thread in os.listdir(f"/proc/{pid}/task"):
                pids += map(int, read(f"/proc/{pid}/task/{thread}/children").split())
                if pid != supervisor and (line := read(f"/proc/{pid}/task/{thread}/schedstat")):
                    tree.waits[thread] = int(line.split()[1])
    return tree


def _from_psutil(supervisor: int) -> _Tree:
    """Too slow and coarse for a clock, but it shows who thinks off turn, and whom to pause."""
    tree = _Tree()
    with suppress(psutil.Error):
        for process in psutil.Process(supervisor).children(recursive=True):
            with suppress(psutil.Error, OSError):
                tree.cpu[process.pid] = round(10**9 * sum(process.cpu_times()[:2]))
                tree.groups[process.pid] = os.getpgid(process.pid)
    return tree
