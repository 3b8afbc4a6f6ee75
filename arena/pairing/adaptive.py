"""Plays where the ranking is least sure, a stage at a time. A stage once drawn stands."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, count
from math import ceil, comb
from random import Random

from arena.model.errors import InputError
from arena.model.fixture import Fixture
from arena.model.results import Tally
from arena.model.text import counted
from arena.pairing.base import History, Outcomes, Pairing, Plan, Table, draws

SETTLED = 0.999
"""How sure the order of every pair must be to stop early. It is above `SURE` because we look after
every stage, and each look is another chance to be fooled."""

_GROWTH = 0.2  # a stage's size, as a share of all before it
_FEWEST_TABLES = 4  # in a stage, so that a few workers stay busy
_WASTED_WEIGHT = 80  # in meetings: how much one that taught nothing counts against another


class Adaptive(Pairing):
    name = "adaptive"
    follows_results = takes_budget = True

    def check(self, plan: Plan) -> None:
        super().check(plan)
        if not _budget(plan):
            raise InputError(
                f"too few matches: {plan.game} would get {plan.matches}, and one meeting takes "
                f"{counted(plan.matches_per_table, 'match')}"
            )

    def count(self, plan: Plan, history: Outcomes | None = None) -> tuple[int, int]:
        stages = draws(plan.game, history) if history else ()
        drawn = sum(len(plan.intact(draw["tables"])) for draw in stages)
        fewest = min(_budget(plan), drawn or _stage_size(plan, 0))
        return fewest * plan.matches_per_table, _budget(plan) * plan.matches_per_table

    def stages(self, plan: Plan, history: History) -> Iterator[Iterable[Fixture]]:
        met: Counter[Table] = Counter()
        for stage in count():
            left = _budget(plan) - met.total()
            if left <= 0:
                return
            if draw := history.drawn(plan.game, stage):
                tables = plan.intact(draw["tables"])
            else:
                size = min(left, _stage_size(plan, met.total()))
                tables = _draw(plan, history.tallies(), met, size, Random(f"{plan.game} {stage}"))
                if not tables:
                    return
                history.remember_draw(plan.game, stage, {"tables": tables})
            fixtures: list[Fixture] = []
            for table in tables[:left]:
                met[table] += 1
                fixtures += plan.fixtures([table], met[table], stage)
            yield fixtures


def _budget(plan: Plan) -> int:
    """The most tables."""
    if plan.matches is not None:
        return plan.matches // plan.matches_per_table
    return plan.rounds * comb(len(plan.active), plan.seats)


def _stage_size(plan: Plan, tables_so_far: int) -> int:
    return max(_FEWEST_TABLES, ceil(len(plan.active) / plan.seats), ceil(_GROWTH * tables_so_far))


def _draw(
    plan: Plan, tallies: list[Tally], met: Counter[Table], size: int, random: Random
) -> list[Table]:
    """The next stage's tables; none if the order is settled."""
    # These load numpy and scipy, which the other pairings don't need.
    from arena.pairing.chooser import choose
    from arena.rating.batch import fit_batch
    from arena.rating.estimate import distinct_results
    from arena.rating.match_ups import USUAL, match_up_spread
    from arena.rating.skills import Skills

    skills, match_ups = Skills.unknown(sorted(plan.active)), USUAL
    if results := distinct_results(tallies, plan.game):
        fit = fit_batch(results)
        skills, match_ups = fit.skills.among(skills.bots), match_up_spread(results, fit)
    if skills.settled(SETTLED) == 1:
        return []

    # Repeats and unrated matches leave the doubt as it was, and would be asked for again and again.
    wasted = Counter({table: times * plan.matches_per_table for table, times in met.items()})
    for result, _, distinct in tallies:
        wasted[tuple(sorted(result.bots))] -= distinct * (result.game == plan.game)
    pairs: Counter[Table] = Counter()
    for table, times in met.items():
        weight = times + _WASTED_WEIGHT * max(0, wasted[table]) // plan.matches_per_table
        pairs.update(dict.fromkeys(combinations(table, 2), weight))
    meetings = choose(skills, plan.seats, size, random=random, met=pairs, match_ups=match_ups)
    return [meeting.bots for meeting in meetings]
