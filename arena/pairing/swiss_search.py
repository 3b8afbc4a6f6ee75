"""Searches for whole Swiss rounds in which nobody meets again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations

Group = tuple[int, ...]
"""Places that may share a table. A place after the last bot's is a bye."""


class RoundSearch:
    """Backtracking that seats first whoever has the fewest tables left.

    It gives up after a number of steps, not of seconds, so as to be repeatable.
    """

    def __init__(self, places: int, steps: int) -> None:
        self._places = frozenset(range(places))
        self._steps_left = steps

    def rounds(self, groups: Sequence[Group]) -> Iterator[list[Group]]:
        """The ways to give every place one of `groups`."""
        return self._seat(self._places, groups)

    def allows(self, groups: Sequence[Group], rounds: int) -> bool:
        """Whether it finds so many rounds of `groups` in which no two places meet twice."""
        return rounds == 0 or any(
            rounds == 1 or self.allows(self.left_after(groups, drawn), rounds - 1)
            for drawn in self.rounds(groups)
        )

    def left_after(self, groups: Sequence[Group], drawn: Sequence[Group]) -> list[Group]:
        self._steps_left -= len(groups)
        met = {pair for group in drawn for pair in combinations(group, 2)}
        return [group for group in groups if met.isdisjoint(combinations(group, 2))]

    def _seat(self, waiting: frozenset[int], groups: Sequence[Group]) -> Iterator[list[Group]]:
        if not waiting:
            yield []
            return
        choices = Counter(chain.from_iterable(groups))
        hardest = min(waiting, key=lambda place: (choices[place], place))
        for group in groups:
            if hardest in group and self._steps_left > 0:
                self._steps_left -= len(groups)
                others = list(filter(set(group).isdisjoint, groups))
                for rest in self._seat(waiting.difference(group), others):
                    yield [group, *rest]
