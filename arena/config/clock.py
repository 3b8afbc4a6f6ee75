"""Whether the cpu clock can be kept for every entrant."""

from collections.abc import Iterable

from arena.bots.process.meter import can_measure
from arena.model.settings import Entrant


def cpu_clock_fault(entrants: Iterable[Entrant], parallel: int, is_played_here: bool) -> str | None:
    for entrant in entrants:
        if entrant.remote or entrant.make_bot:
            where = "is remote" if entrant.remote else "plays in process"
            return f"cpu measures the bots that the arena launches, and {entrant.name} {where}"
    if parallel > 1:
        return "cpu can't tell which match of a batch used the time; leave parallel at 1"
    if is_played_here and not can_measure():
        return "cpu needs Linux's figures for each thread in /proc, which this system lacks"
    return None
