"""Each round, bots with like scores meet. A round once drawn stands, whatever changes later."""

from collections.abc import Iterable, Iterator
from typing import Any

from arena.model.fixture import Fixture
from arena.pairing.base import History, Outcomes, Pairing, Plan, draws, half_points
from arena.pairing.standings import Standings
from arena.pairing.swiss_groups import draw_groups
from arena.pairing.swiss_pairs import draw_pairs


class Swiss(Pairing):
    name = "swiss"
    follows_results = True

    def count(self, plan: Plan, history: Outcomes | None = None) -> tuple[int, int]:
        drawn = list(draws(plan.game, history))[: plan.rounds] if history else []
        tables = sum(len(plan.intact(draw["tables"])) for draw in drawn)
        tables += (plan.rounds - len(drawn)) * (len(plan.active) // plan.seats)
        return tables * plan.matches_per_table, tables * plan.matches_per_table

    def stages(self, plan: Plan, history: History) -> Iterator[Iterable[Fixture]]:
        standings = Standings(plan.active)
        for stage in range(plan.rounds):
            draw = history.drawn(plan.game, stage)
            if draw is None:
                draw = _draw(standings, plan.seats)
                history.remember_draw(plan.game, stage, draw)
            whole = plan.intact(draw["tables"])
            fixtures = list(plan.fixtures(whole, stage + 1, stage))
            yield fixtures

            scores = half_points(fixtures, history)
            if scores is None:
                return
            standings.scores.update(scores)
            standings.seat(whole)
            standings.scores.update(dict.fromkeys(idle_in(plan, draw), bye_score(plan)))


def idle_in(plan: Plan, draw: dict[str, Any]) -> set[str]:
    """Those with a bye, and those whose table a bot has left."""
    return set(draw["byes"]).union(*draw["tables"]).difference(*plan.intact(draw["tables"]))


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
