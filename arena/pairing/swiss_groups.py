"""One Swiss round for three seats or more.

Splitting a field into trios of strangers is NP-hard, so no matching algorithm applies. A quick
search from the top of the standings nearly always finds a draw with no rematch. Late in an event
a thorough one takes over; failing that, swaps make the rematches few.
"""

from collections.abc import Iterator
from itertools import chain, combinations, islice, product
from math import comb

from arena.pairing.base import Table
from arena.pairing.standings import Standings
from arena.pairing.swiss_search import Group, RoundSearch

_MOST_STEPS = 100_000
_MOST_GROUPS = 200_000
"""The thorough search lists every possible table, which for trios allows about 100 bots."""


def draw_groups(standings: Standings, seats: int) -> list[Table]:
    """In order of priority: fair byes, no rematch now, none next round, closest places."""
    ranked = standings.ranked()
    byes = len(ranked) % seats
    search = _Search(standings, seats)
    quick = None
    for field in _fields(standings, ranked, byes):
        if (quick := search.strangers(field)) is not None or search.steps_left <= 0:
            break
    # Each round rules out seats - 1 opponents. While a bot has met under 1/seats of the field, a
    # round of strangers exists (Hajnal and Szemerédi).
    met = (max(standings.seated.values(), default=0) + 1) * (seats - 1)
    may_get_stuck = quick is None or met >= len(ranked) // seats
    tables = quick
    if may_get_stuck and comb(len(ranked), seats) <= _MOST_GROUPS:
        tables = _searched_thoroughly(standings, seats, quick)
    return tables or _swapped(standings, next(_fields(standings, ranked, byes)), seats)


def _searched_thoroughly(
    standings: Standings, seats: int, quick: list[Table] | None
) -> list[Table]:
    """A draw with no rematch, if any is found. It prefers one that leaves another, then `quick`."""
    ranked = standings.ranked()
    bots, byes = len(ranked), len(ranked) % seats
    fresh = [
        group
        for group in combinations(range(bots), seats)
        if not any(standings.meetings(ranked[a], ranked[b]) for a, b in combinations(group, 2))
    ]
    # Each bye is a place of its own: open to those that are due one now, and to any next round.
    due = standings.due_a_bye()
    now: list[Group] = [
        (place, bots + bye)
        for bye in range(byes)
        for place in reversed(range(bots))
        if standings.seated[ranked[place]] == standings.seated[due[bye]]
    ]
    later: list[Group] = list(product(range(bots), range(bots, bots + byes)))

    search, ahead = (RoundSearch(bots + byes, 50 * _MOST_STEPS) for _ in range(2))
    first = [[tuple(sorted(map(ranked.index, table))) for table in quick]] if quick else []
    chosen: list[Group] = []
    for drawn in chain(first, islice(search.rounds(fresh + now), 1000)):
        leaves_another = ahead.allows(ahead.left_after(fresh + later, drawn), 1)
        chosen = drawn if leaves_another else chosen or drawn
        if leaves_another:
            break
    return [tuple(ranked[p] for p in g) for g in sorted(chosen) if g[-1] < bots]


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
