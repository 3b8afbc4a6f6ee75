"""What a bot's threads and children have run and waited, from Linux's /proc. In nanoseconds."""

import os
import time
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from arena.bots.process.supervisor.tree import read

TICK = 10**9 // os.sysconf("SC_CLK_TCK")
"""The unit of the coarser figures in /proc."""


class Usage(NamedTuple):
    cpu: int
    waited: int
    """For a core, added up over its threads."""
    supervising: int
    """The processor time of its supervisor, which is not the bot's."""


@cache
def can_measure() -> bool:
    return all(os.path.exists(f"/proc/thread-self/{name}") for name in ("schedstat", "children"))


class Meter:
    """Running totals for all the processes below one supervisor."""

    def __init__(self, supervisor: int) -> None:
        self._supervisor = supervisor
        self._cpu: dict[int, int] = {}
        self._waits: dict[str, int] = {}
        self._ended_cpu = 0
        self._usage = Usage(0, 0, 0)

    def read(self) -> Usage:
        cpu: dict[int, int] = {}
        waits: dict[str, int] = {}
        reaped, pids = 0, [self._supervisor]
        for pid in pids:
            with suppress(OSError):  # it has just ended
                # What clock_getcpuclockid gives: all the threads that the process ever had.
                cpu[pid] = time.clock_gettime_ns(~pid << 3 | 2)
                reaped += TICK * sum(
                    map(int, read(f"/proc/{pid}/stat").rpartition(b")")[2].split()[13:15])
                )
                for thread in os.listdir(f"/proc/{pid}/task"):
                    pids += map(int, read(f"/proc/{pid}/task/{thread}/children").split())
                    if pid != self._supervisor and (
                        line := read(f"/proc/{pid}/task/{thread}/schedstat")
                    ):
                        waits[thread] = int(line.split()[1])
        supervising = cpu.pop(self._supervisor, self._usage.supervising)
        # A child that nobody waits for is in no parent's total, so its last reading stands.
        for pid in self._cpu.keys() - cpu.keys():
            if os.path.exists(f"/proc/{pid}"):  # the walk missed it as it changed parents
                cpu[pid] = self._cpu[pid]
            else:
                self._ended_cpu += self._cpu[pid]
        total = sum(cpu.values()) + max(reaped, self._ended_cpu)
        waited = sum(max(0, wait - self._waits.get(thread, 0)) for thread, wait in waits.items())
        self._cpu, self._waits = cpu, waits
        self._usage = Usage(max(total, self._usage.cpu), self._usage.waited + waited, supervising)
        return self._usage
