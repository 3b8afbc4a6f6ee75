"""Everybody meets everybody, in an order that keeps the bots' match counts close."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from math import comb

from arena.model.fixture import Fixture
from arena.pairing.base import History, Pairing, Plan, Table


class RoundRobin(Pairing):
    name = "round-robin"

    def count(self, plan: Plan, history: History | None = None) -> tuple[int, int]:
        matches = plan.rounds * comb(len(plan.active), plan.seats) * plan.matches_per_table
        return matches, matches

    def stages(self, plan: Plan, history: History) -> Iterator[Iterable[Fixture]]:
        yield chain.from_iterable(
            plan.fixtures(_tables(plan), round) for round in range(1, plan.rounds + 1)
        )


def _tables(plan: Plan) -> Iterator[Table]:
    # The withdrawn keep their places, so that the order of the other matches stays as it was.
    players = len(plan.bots)
    withdrawn = frozenset(plan.withdrawn)
    places: Iterable[tuple[int, ...]]
    if plan.seats == 2:
        places = chain.from_iterable(berger_table(players))
    else:
        places = _rotated_groups(players, plan.seats)
    for group in places:
        table = tuple(plan.bots[place] for place in group)
        if withdrawn.isdisjoint(table):
            yield table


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
