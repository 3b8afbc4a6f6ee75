"""Each round, bots with like scores meet. A round once drawn stands, whatever changes later."""

from collections.abc import Iterable, Iterator
from typing import Any

from arena.model.fixture import Fixture
from arena.pairing.base import History, Pairing, Plan, Table, half_points
from arena.pairing.standings import Standings
from arena.pairing.swiss_groups import draw_groups
from arena.pairing.swiss_pairs import draw_pairs


class Swiss(Pairing):
    name = "swiss"
    follows_results = True

    def count(self, plan: Plan, history: History | None = None) -> tuple[int, int]:
        active = set(plan.active)
        tables = drawn = 0
        while history is not None and drawn < plan.rounds:
            draw = history.drawn(plan.game, drawn)
            if draw is None:
                break
            tables += sum(active.issuperset(table) for table in draw["tables"])
            drawn += 1
        tables += (plan.rounds - drawn) * (len(active) // plan.seats)
        return tables * plan.matches_per_table, tables * plan.matches_per_table

    def stages(self, plan: Plan, history: History) -> Iterator[Iterable[Fixture]]:
        active = set(plan.active)
        standings = Standings(plan.active)
        for stage in range(plan.rounds):
            draw = history.drawn(plan.game, stage)
            if draw is None:
                draw = _draw(standings, plan.seats)
                history.remember_draw(plan.game, stage, draw)
            tables: list[Table] = [tuple(table) for table in draw["tables"]]
            whole = [table for table in tables if active.issuperset(table)]
            fixtures = list(plan.fixtures(whole, stage + 1, stage))
            yield fixtures

            scores = half_points(fixtures, history)
            if scores is None:
                return
            standings.scores.update(scores)
            standings.seat(whole)
            stranded = [bot for table in tables if not active.issuperset(table) for bot in table]
            standings.scores.update(dict.fromkeys(draw["byes"] + stranded, bye_score(plan)))


def bye_score(plan: Plan) -> int:
    """The half points that a bot would score by winning in every seat order."""
    return 2 * (plan.seats - 1) * plan.matches_per_table


def _draw(standings: Standings, seats: int) -> dict[str, Any]:
    tables = draw_pairs(standings) if seats == 2 else draw_groups(standings, seats)
    seated = {bot for table in tables for bot in table}
    return {
        "tables": [list(table) for table in tables],
        "byes": [bot for bot in standings.bots if bot not in seated],
    }
