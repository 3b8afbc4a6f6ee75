"""How much of the bots' cores other programs take, and which programs those are."""

import math
import os
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import psutil

from arena.bots.process.meter import TICK, Meter, Usage
from arena.bots.process.supervisor.tree import read
from arena.model.text import printable
from arena.play.cores import bots_cores
from arena.play.quota import quotas

_LOOK_SECONDS = 0.1


class Sample(NamedTuple):
    """Running totals, in nanoseconds. Only the difference between two means anything."""

    at: int
    bots: dict[Meter, Usage]
    others: int
    """Processor time on the bots' cores that went to neither them nor their referee."""
    throttled: int = 0
    """Time for which a quota kept our processes off the cores."""


class Load:
    def __init__(self, cores: tuple[int, ...]) -> None:
        self.cores = frozenset(bots_cores(cores) or os.sched_getaffinity(0))
        self.quotas = [quota for quota in quotas() if quota.cores < (os.cpu_count() or 1)]
        self._lines = tuple(b"cpu%d " % core for core in self.cores)
        self.width = min([len(self.cores), *(math.ceil(quota.cores) for quota in self.quotas)])
        """How many cores a bot can keep busy."""
        self._shares_with_referee = len(cores) < 2
        self._latest = Sample(0, {}, 0)

    def sample(self, meters: Sequence[Meter], max_age: int = 0) -> Sample:
        """It takes as long as a quick move, so a recent one may do."""
        now = time.monotonic_ns()
        if now - self._latest.at < max_age and list(self._latest.bots) == meters:
            return self._latest
        bots = {meter: meter.read() for meter in meters}
        cores = [
            line.split() for line in read("/proc/stat").splitlines() if line.startswith(self._lines)
        ]
        idle = TICK * sum(int(core[4]) + int(core[5]) for core in cores)
        ours = sum(usage.cpu + usage.supervising for usage in bots.values())
        ours += time.process_time_ns() * self._shares_with_referee
        self._latest = Sample(now, bots, now * len(cores) - idle - ours, self.throttled())
        return self._latest

    def throttled(self) -> int:
        return sum(quota.throttled() for quota in self.quotas)


def name_the_load() -> str:
    """The machine's load, and its busiest programs but ours. It watches them for a moment."""
    ours = {psutil.Process(), *psutil.Process().children(recursive=True)}
    others = [process for process in psutil.process_iter() if process not in ours]
    busy: Counter[str] = Counter()
    for looking in (False, True):
        for process in others:
            with suppress(psutil.Error):
                if (percent := round(process.cpu_percent())) and looking:
                    busy[printable(process.name())] += percent
        time.sleep(0 if looking else _LOOK_SECONDS)
    programs = ", ".join(f"{name} ({percent}% of a core)" for name, percent in busy.most_common(3))
    return f"load average {os.getloadavg()[0]:.1f}; busiest now: {programs or 'none'}"
