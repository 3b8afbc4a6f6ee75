"""How much a search may do for one decision."""

from math import inf

from arenabot import Turn, clock

POSITIONS_WITHOUT_A_CLOCK = 2000


class BudgetSpent(Exception):
    """Unwinds a search from wherever it has got to."""


class Budget:
    """Time until a deadline; or, with none, a number of positions, so that play is repeatable."""

    def __init__(self, deadline: float, positions: int | None = None) -> None:
        self._deadline = deadline
        self._positions = POSITIONS_WITHOUT_A_CLOCK if positions is None else positions

    def spend(self) -> None:
        """Pay for looking at one position, or raise `BudgetSpent`."""
        if self._deadline == inf:
            self._positions -= 1
            if self._positions < 0:
                raise BudgetSpent
        elif clock.now() > self._deadline:
            raise BudgetSpent


class Timekeeper:
    """Shares out one match's clock. It leaves most unused, since a busy machine can stall a bot."""

    def __init__(self) -> None:
        self._started = 0.0
        self._thought = 0.0
        self._overhead = 0.0

    def start(self, turn: Turn) -> float:
        """When to stop thinking, by `clock.now`; never, if the match has no clocks."""
        left = turn.time_left
        if left is None:
            return inf
        # What the referee charged beyond our own thinking. A bad moment is forgotten slowly.
        self._overhead = max(turn.last_charge - self._thought, 0.8 * self._overhead)
        if turn.per_move:
            allowance = max(0.4 * left - self._overhead, 0.15 * left)
        else:
            income = max(turn.increment - self._overhead, 0)
            allowance = min(left / 200 + income / 4, 0.15 * left)
        self._started = clock.now()
        return self._started + allowance

    def stop(self) -> None:
        self._thought = clock.now() - self._started
