"""One Swiss round for two seats, as a minimum-cost perfect matching."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from arena.pairing.base import Table
from arena.pairing.standings import Standings
from arena.pairing.swiss_search import RoundSearch

Pair = tuple[int, int]
"""Two places in the standings, the higher first. The place after the last bot's is the bye."""

_NEIGHBOURS = 4
_FURTHEST = 6  # rounds to look ahead
_MOST_STEPS = 300_000


def draw_pairs(standings: Standings) -> list[Table]:
    """In order of priority: a fair bye, fewest rematches, closest scores, closest places."""
    ranked = standings.ranked()
    pairs = _Round(standings, ranked).draw()
    return [(ranked[high], ranked[low]) for high, low in pairs if low < len(ranked)]


class _Round:
    def __init__(self, standings: Standings, ranked: list[str]) -> None:
        self._standings = standings
        self._ranked = ranked
        self._scores = [standings.scores[bot] for bot in ranked]
        self._bye = len(ranked)
        self._places = len(ranked) + len(ranked) % 2

    def draw(self) -> list[Pair]:
        # Matching takes cubic time, and neighbours nearly always suffice, so start with those.
        reach = _NEIGHBOURS
        while reach < 2 * self._places:
            fresh = [pair for pair in self._candidates(reach) if not self._meetings(pair)]
            if pairs := self._cheapest(fresh):
                return self._with_a_future(pairs) if self._may_get_stuck() else pairs
            reach *= 2
        return self._cheapest(self._candidates(self._places))

    def _candidates(self, reach: int) -> list[Pair]:
        """Pairs at most `reach` places apart, and byes for as many of those due one."""
        bots = len(self._ranked)
        pairs = [
            (high, low)
            for high in range(bots)
            for low in range(high + 1, min(bots, high + reach + 1))
        ]
        if bots % 2:
            seated = [self._standings.seated[bot] for bot in self._ranked]
            most = max(seated)
            due = [place for place in range(bots) if seated[place] == most]
            pairs += [(place, self._bye) for place in due[-reach:]]
        return pairs

    def _meetings(self, pair: Pair) -> int:
        high, low = pair
        if low == self._bye:
            return 0
        return self._standings.meetings(self._ranked[high], self._ranked[low])

    def _cost(self, pair: Pair) -> int:
        high, low = pair
        # Each weight exceeds the most that the lesser costs of a whole round can add up to.
        score_weight = self._places**3
        rematch_weight = score_weight * self._places * (self._scores[0] + 1) ** 2
        if low == self._bye:
            return score_weight * self._scores[high] ** 2 + (low - high) ** 2
        return (
            rematch_weight * self._meetings(pair) ** 2
            + score_weight * (self._scores[high] - self._scores[low]) ** 2
            + (low - high) ** 2
        )

    def _cheapest(self, pairs: list[Pair]) -> list[Pair]:
        """The best of the ways to place everybody using only `pairs`; empty if there is none."""
        import networkx

        graph = networkx.Graph()
        graph.add_weighted_edges_from((*pair, self._cost(pair)) for pair in pairs)
        matching = networkx.min_weight_matching(graph)
        if 2 * len(matching) < self._places:
            return []
        return sorted((min(pair), max(pair)) for pair in matching)

    def _may_get_stuck(self) -> bool:
        """While all have yet to meet half the field, another fresh round exists (Dirac)."""
        return 2 * (max(self._standings.seated.values(), default=0) + 2) > self._places

    def _with_a_future(self, best: list[Pair]) -> list[Pair]:
        """`best`, unless it would force a rematch later and another draw would not."""
        fresh = [pair for pair in self._candidates(self._places) if not self._meetings(pair)]
        rounds_left = min(Counter(chain.from_iterable(fresh)).values()) - 1
        # With more rounds left than this, nearly any draw that allows the next allows them all.
        for rounds in (rounds_left, 1) if 1 < rounds_left <= _FURTHEST else (1,):
            for pairs in self._alternatives(best, fresh):
                search = RoundSearch(self._places, _MOST_STEPS)
                if search.allows(search.left_after(fresh, pairs), rounds):
                    return pairs
        return best

    def _alternatives(self, best: list[Pair], fresh: list[Pair]) -> Iterator[list[Pair]]:
        """`best`, then the best without each of its pairs in turn, then some of any kind."""
        yield best
        for banned in reversed(best):
            if other := self._cheapest([pair for pair in fresh if pair != banned]):
                yield other
        for drawn in islice(RoundSearch(self._places, _MOST_STEPS).rounds(fresh), 50):
            yield sorted((high, low) for high, low in drawn)
