"""One Swiss round for three seats or more.

Splitting a field into trios of strangers is NP-hard, so no matching algorithm applies. A bounded
search looks for a draw with no rematch; failing that, swaps make the rematches few.
"""

from collections.abc import Iterator
from itertools import combinations, product

from arena.pairing.base import Table
from arena.pairing.standings import Standings

_MOST_STEPS = 100_000


def draw_groups(standings: Standings, seats: int) -> list[Table]:
    """In order of priority: fair byes, fewest rematches, closest places in the standings."""
    ranked = standings.ranked()
    fields = _fields(standings, ranked, len(ranked) % seats)
    search = _Search(standings, seats)
    first = next(fields)
    tables = search.strangers(first)
    while tables is None and search.steps_left > 0 and (field := next(fields, None)):
        tables = search.strangers(field)
    return _swapped(standings, first, seats) if tables is None else tables


def _fields(standings: Standings, ranked: list[str], byes: int) -> Iterator[list[str]]:
    """Who plays, for each fair choice of byes. The first choice is the lowest bots."""
    due = standings.due_a_bye()
    last_seated = standings.seated[due[byes - 1]] if byes else 0
    certain = [bot for bot in due[:byes] if standings.seated[bot] > last_seated]
    possible = [bot for bot in due if standings.seated[bot] == last_seated]
    for chosen in combinations(possible, byes - len(certain)):
        yield [bot for bot in ranked if bot not in certain and bot not in chosen]


class _Search:
    """Backtracking from the top of the standings. It counts steps, so as to be repeatable."""

    def __init__(self, standings: Standings, seats: int) -> None:
        self._standings = standings
        self._seats = seats
        self.steps_left = _MOST_STEPS

    def strangers(self, field: list[str]) -> list[Table] | None:
        """Tables at which no two bots have met, or None if none were found."""
        if not field:
            return []
        for table in self._filled((field[0],), field[1:]):
            rest = self.strangers([bot for bot in field if bot not in table])
            if rest is not None:
                return [table, *rest]
        return None

    def _filled(self, table: Table, waiting: list[str]) -> Iterator[Table]:
        if len(table) == self._seats:
            yield table
            return
        for place, bot in enumerate(waiting):
            self.steps_left -= 1
            if self.steps_left < 0:
                return
            if not any(self._standings.meetings(bot, other) for other in table):
                yield from self._filled((*table, bot), waiting[place + 1 :])


def _swapped(standings: Standings, field: list[str], seats: int) -> list[Table]:
    """Neighbours in the standings, swapped between tables for as long as that cuts rematches."""

    def repeats(table: Table) -> int:
        # A whole table over again is worse than any number of its pairs.
        pairs = sum(standings.meetings(*pair) ** 2 for pair in combinations(table, 2))
        return pairs + _MOST_STEPS * standings.meetings(*table) ** 2

    def swap(upper: int, lower: int) -> bool:
        one, other = tables[upper], tables[lower]
        before = repeats(one) + repeats(other)
        for i, j in product(range(seats), repeat=2) if before else ():
            new_one = (*one[:i], other[j], *one[i + 1 :])
            new_other = (*other[:j], one[i], *other[j + 1 :])
            if repeats(new_one) + repeats(new_other) < before:
                tables[upper], tables[lower] = new_one, new_other
                return True
        return False

    tables = [tuple(field[at : at + seats]) for at in range(0, len(field), seats)]
    nearest_first = sorted(combinations(range(len(tables)), 2), key=lambda at: at[1] - at[0])
    while sum(swap(upper, lower) for upper, lower in nearest_first):
        pass
    return tables
