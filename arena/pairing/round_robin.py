"""Everybody meets everybody, in an order that keeps the bots' match counts close."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from math import comb

from arena.model.fixture import Fixture
from arena.pairing.base import History, Outcomes, Pairing, Plan, Table


class RoundRobin(Pairing):
    name = "round-robin"

    def count(self, plan: Plan, history: Outcomes | None = None) -> tuple[int, int]:
        matches = plan.rounds * self._table_count(plan) * plan.matches_per_table
        return matches, matches

    def stages(self, plan: Plan, history: History) -> Iterator[Iterable[Fixture]]:
        yield chain.from_iterable(
            plan.fixtures((table for table in self._tables(plan) if self._pairs(plan, table)), n)
            for n in range(1, plan.rounds + 1)
        )

    def _table_count(self, plan: Plan) -> int:
        return comb(len(plan.active), plan.seats)

    def _tables(self, plan: Plan) -> Iterator[Table]:
        """The withdrawn keep their places, so that the other matches stay in their order."""
        places: Iterable[tuple[int, ...]] = _rotated_groups(len(plan.bots), plan.seats)
        if plan.seats == 2:
            places = chain.from_iterable(berger_table(len(plan.bots)))
        return (tuple(plan.bots[place] for place in group) for group in places)


def berger_table(players: int) -> Iterator[list[tuple[int, int]]]:
    """Each line of the Berger table as (first mover, second mover) from 0, without the bye."""
    pivot = players - 1 if players % 2 == 0 else players
    for line in range(pivot):
        # The others stand in a circle. One faces the pivot, and the rest pair off around it.
        facing = line * (pivot + 1) // 2 % pivot
        pairs = [((facing + k) % pivot, (facing - k) % pivot) for k in range(1, (pivot + 1) // 2)]
        if pivot < players:
            pairs.insert(0, (pivot, facing) if line % 2 else (facing, pivot))
        yield pairs


def _rotated_groups(players: int, seats: int) -> Iterator[tuple[int, ...]]:
    """Every group once. Each shape goes right round the circle, so all play equally often."""

    def turned(group: tuple[int, ...], steps: int) -> tuple[int, ...]:
        return tuple(sorted((place + steps) % players for place in group))

    for others in combinations(range(1, players), seats - 1):
        shape = (0, *others)
        if any(turned(shape, -place) < shape for place in others):
            continue  # It is a rotation of an earlier shape.
        yield shape
        steps = 1
        while (group := turned(shape, steps)) != shape:
            yield group
            steps += 1
