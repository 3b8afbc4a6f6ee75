"""Which checks may run at once, so that a quick one never waits long for slow ones.

Nobody knows beforehand how long a build will take. So each begins in a lane for quick ones, and
moves to a slower lane when it outlasts that. If the slower lane is full, the build is stopped, and
begins again there when a place is free.
"""

import math
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from time import monotonic
from typing import Literal

LANE_SECONDS = (10, 120, math.inf)
"""How long a build may stay in each lane."""
_QUICK_PLACES = 6
_TRIAL_SECONDS_A_GAME = 4


@dataclass
class Check:
    """An upload's check while it runs. Its own thread and the queue's both use it."""

    lane: int = 0
    step: Literal["build", "built", "trial"] = "build"
    since: float = field(default_factory=monotonic)
    """When it began that step."""
    may_try: threading.Event = field(default_factory=threading.Event)
    stopping: threading.Event = field(default_factory=threading.Event)


class Places:
    def __init__(self, cores: int, games: int) -> None:
        self._crowd = max(2, min(cores, 8))
        """More busy programs than this would cost each other their clocks and limits."""
        self._trial_seconds = _TRIAL_SECONDS_A_GAME * games

    def has_place(self, lane: int, running: Iterable[Check]) -> bool:
        taken = sum(check.lane == lane and check.step != "trial" for check in running)
        return taken < (self._crowd if lane else max(_QUICK_PLACES, self._crowd))

    def move_on(self, running: list[Check], now: float) -> None:
        """Let those that are built begin their trials, and move or stop the slow builds."""
        for check in running:
            if check.step == "built" and self._trials(running, now) < self._crowd:
                check.step, check.since = "trial", now
                check.may_try.set()
            elif check.step == "build" and now - check.since > LANE_SECONDS[check.lane]:
                going_on = [one for one in running if not one.stopping.is_set()]
                if not self.has_place(check.lane + 1, going_on):
                    check.stopping.set()
                check.lane += 1

    def _trials(self, running: list[Check], now: float) -> int:
        """One that has gone on for long is probably waiting for a bot that hangs."""
        return sum(one.step == "trial" and now - one.since < self._trial_seconds for one in running)
