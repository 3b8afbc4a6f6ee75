"""What a launched bot is charged, and whether a loss on time was its own doing."""

from time import monotonic_ns
from typing import Literal

from arena.bots.process.bot import BotProcess
from arena.bots.process.meter import Meter
from arena.play.host.load import Load, Sample
from referee.clock import MILLISECOND, SECOND
from referee.record import Timing

Charging = Literal["wall", "cpu", "wall less load"]

WALL_TIMES, WALL_SLACK = 5, SECOND
"""On the cpu clock, a decision may last this many times its time, and this much more."""
_STARVED_SHARE = 0.2
_MOST_THROTTLED_SHARE = 0.9
"""Or a bot that hangs in a container that is always throttled would never run out of time."""
_QUICK = 3 * MILLISECOND
_FRESHEST, _STALEST = 20 * MILLISECOND, 250 * MILLISECOND


class SeatTimer:
    """The `Timer` of one seat in one match. `meters` are those of all the referee's bots."""

    def __init__(
        self, bot: BotProcess, meters: list[Meter], load: Load, charging: Charging, per_move: bool
    ) -> None:
        self.was_starved = False
        self.sets_charge = charging != "wall"
        # The time lost to a quota is known only once its period is over.
        self.patience = 2 * max((quota.period for quota in load.quotas), default=0)
        self._meter = bot.meter
        self._show_charge = bot.show_charge
        self._meters = meters
        self._load = load
        self._charging = charging
        self._per_move = per_move
        self._first: Sample | None = None
        """From when its allowance began: the match's first decision, or with `per_move` this."""
        self._decision = Sample(0, {}, 0)
        self._wall = self._earlier_wall = 0

    def start(self, time_left: int) -> int:
        # On the wall clock most moves need no sample of their own, and must not pay for one.
        rest = min(max(_FRESHEST, time_left // 20), _STALEST)
        if self.sets_charge:
            rest = 0 if self._charging == "cpu" else _QUICK
        self._decision = self._load.sample(self._meters, rest)
        self._show_charge(0)
        if self._first is None or self._per_move:
            self._first, self._earlier_wall = self._decision, 0
        else:
            self._earlier_wall += self._wall
        return 0 if self.sets_charge else max(0, self._decision.at + rest - monotonic_ns())

    def charge(self, wall: int) -> int:
        self._wall = wall
        if wall < _QUICK and self._charging != "cpu":
            return max(0, wall)
        cpu, _, lost = self._since(self._decision, self._load.sample(self._meters), wall)
        if self._charging == "cpu":
            charge = max(cpu, (wall - lost - WALL_SLACK) // WALL_TIMES)
            self._show_charge(charge)
            return charge
        # The wall clock already stops while the referee is held up, so don't allow for that twice.
        return max(wall - lost, min(wall, cpu // self._load.width))

    def overran(self, charge: int, earlier: int) -> Timing:
        now = self._load.sample(self._meters)
        wall = self._earlier_wall + self._wall if self.sets_charge else earlier + charge
        cpu, waited, lost = self._since(self._first or self._decision, now, wall)
        if not self.sets_charge:
            lost_lately = self._since(self._decision, now, charge)[2]
            self.was_starved |= (
                max(lost / max(1, wall), lost_lately / max(1, charge)) > _STARVED_SHARE
            )
        return Timing(*(round(time / MILLISECOND, 1) for time in (wall, cpu, waited)))

    def _since(self, then: Sample, now: Sample, wall: int) -> tuple[int, int, int]:
        """Its processor time, its wait for a core, and the time that others took from it.

        Its own threads make it wait too, but then no other program has the core.
        """
        before, after = then.bots[self._meter], now.bots[self._meter]
        waited = after.waited - before.waited
        lost = min(waited, (now.others - then.others) // len(self._load.cores))
        throttled = min(now.throttled - then.throttled, int(_MOST_THROTTLED_SHARE * wall))
        return after.cpu - before.cpu, waited, max(0, lost) + throttled
