"""A worker's care for its clocks: which kind each match gets, and bots that hang with none."""

from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from arena.bots.process.meter import can_measure
from arena.model.events import Warn
from arena.model.text import duration_in_words
from arena.play.host.load import Load
from arena.play.host.match_host import MatchHost
from arena.play.host.pool import RunningBot
from arena.play.host.timers import Charging, SeatTimer
from arena.play.worker.messages import Job, Setup
from referee.clock import SECOND, format_duration
from referee.match import Match
from referee.net.table import Table

LOAD_LASTS = 60 * SECOND
"""After starving or throttling, matches allow for it this long, or each would be played twice."""
_LONG_THOUGHT = 60 * SECOND


class Timekeeper:
    def __init__(self, setup: Setup, host: MatchHost) -> None:
        self._clock: Charging = setup.conditions.clock
        self._limit = setup.limits.decision
        self._host = host
        self._load = Load(setup.cores) if can_measure() else None
        self._loaded_until = 0
        self._throttled = self._load.throttled() if self._load else 0
        self._named: WeakKeyDictionary[Table, set[int]] = WeakKeyDictionary()

    def time(self, match: Match, job: Job, bots: dict[int, RunningBot]) -> None:
        """Give each launched bot its timer."""
        if self._load is None or match.control is None:
            return
        if (throttled := self._load.throttled()) > self._throttled:
            self._throttled, self._loaded_until = throttled, self._host.lobby.now + LOAD_LASTS
        charging, meters = self._clock, self._host.pool.meters
        if charging == "wall" and (job.was_starved or self._host.lobby.now < self._loaded_until):
            charging = "wall less load"
        for seat, bot in bots.items():
            if bot.process and (control := match.controls[seat]):
                timer = SeatTimer(bot.process, meters, self._load, charging, control.per_move)
                match.timers[seat] = timer

    def starved(self, match: Match) -> list[int]:
        """The seats whose time ran out because other programs had their core."""
        seats = [seat for seat, timer in match.timers.items() if timer.was_starved]
        if seats:
            self._loaded_until = self._host.lobby.now + LOAD_LASTS
        return seats

    def look_for_hangs(self, tables: Iterable[Table]) -> Iterator[Warn]:
        """With no clock: name a bot that takes long, and forfeit one that is past the limit."""
        limit = format_duration(self._limit)
        for table in [table for table in tables if table.match.control is None]:
            for number, spent in table.match.thinking(self._host.lobby.now).items():
                seat, named = table.seats[number], self._named.setdefault(table, set())
                if spent > self._limit:
                    seat.session.silent = True
                    table.drop(
                        seat, "timeout", f"no answer within {limit}, the limit with no clock"
                    )
                elif spent > min(_LONG_THOUGHT, self._limit // 2) and number not in named:
                    named.add(number)
                    bot, since = seat.session.name, duration_in_words(spent / SECOND)
                    ending = f"With no clock, it forfeits after {limit} (limits.decision)"
                    yield Warn(f"{bot} has not answered for {since} in match {table.id}. {ending}")
