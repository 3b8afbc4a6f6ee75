"""The first bot against all the rest."""

from collections.abc import Iterator
from itertools import combinations
from math import comb

from arena.model.errors import InputError
from arena.pairing.base import Plan, Table
from arena.pairing.round_robin import RoundRobin


class Gauntlet(RoundRobin):
    name = "gauntlet"

    def check(self, plan: Plan) -> None:
        super().check(plan)
        if plan.bots[0] in plan.withdrawn:
            raise InputError(
                f"a gauntlet plays its first bot against the rest, and {plan.bots[0]!r} is out; "
                "list another bot first"
            )

    def _table_count(self, plan: Plan) -> int:
        return 0 if plan.bots[0] in plan.withdrawn else comb(len(plan.active) - 1, plan.seats - 1)

    def _tables(self, plan: Plan) -> Iterator[Table]:
        return ((plan.bots[0], *others) for others in combinations(plan.bots[1:], plan.seats - 1))

    def _pairs(self, plan: Plan, bots: Table) -> bool:
        return plan.bots[0] in bots and super()._pairs(plan, bots)
