"""The first bot against all the rest."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from math import comb

from arena.model.errors import InputError
from arena.model.fixture import Fixture
from arena.pairing.base import History, Pairing, Plan, Table


class Gauntlet(Pairing):
    name = "gauntlet"

    def check(self, plan: Plan) -> None:
        super().check(plan)
        if plan.bots[0] in plan.withdrawn:
            raise InputError(
                f"a gauntlet plays its first bot against the rest, and {plan.bots[0]!r} is out; "
                "list another bot first"
            )

    def count(self, plan: Plan, history: History | None = None) -> tuple[int, int]:
        tables = comb(len(_opponents(plan)), plan.seats - 1)
        matches = plan.rounds * tables * plan.matches_per_table
        return matches, matches

    def stages(self, plan: Plan, history: History) -> Iterator[Iterable[Fixture]]:
        yield chain.from_iterable(
            plan.fixtures(_tables(plan), round) for round in range(1, plan.rounds + 1)
        )


def _opponents(plan: Plan) -> list[str]:
    return [] if plan.bots[0] in plan.withdrawn else plan.active[1:]


def _tables(plan: Plan) -> Iterator[Table]:
    for others in combinations(_opponents(plan), plan.seats - 1):
        yield (plan.bots[0], *others)
