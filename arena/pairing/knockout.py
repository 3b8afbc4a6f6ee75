"""A seeded single-elimination bracket, worked out afresh from the results each time."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from arena.model.errors import InputError
from arena.model.fixture import Fixture
from arena.pairing.base import History, Outcomes, Pairing, Plan, Survey, Table, half_points

EXTRA_ROUNDS = 3
"""A level tie plays on, a round at a time, for at most this many. Then the higher seed wins."""


class Knockout(Pairing):
    name = "knockout"
    follows_results = is_bracket = True

    def check(self, plan: Plan) -> None:
        if plan.seats != 2:
            raise InputError(
                f"a knockout needs a game of two seats, and {plan.game} has {plan.seats}; "
                "use swiss, round-robin or gauntlet"
            )
        super().check(plan)

    def count(self, plan: Plan, history: Outcomes | None = None) -> tuple[int, int]:
        ties = max(0, len(plan.active) - 1)
        a_round = ties * plan.matches_per_table
        return a_round * plan.rounds, a_round * (plan.rounds + EXTRA_ROUNDS)

    def stages(self, plan: Plan, history: History) -> Iterator[Iterable[Fixture]]:
        draw = history.drawn(plan.game, 0)
        if draw is None:
            draw = {"seeding": list(plan.bots), "rounds": plan.rounds, "book": plan.book}
            history.remember_draw(plan.game, 0, draw)
        _refuse_changes(plan, draw)
        seeded = Plan(plan.game, 2, draw["seeding"], plan.rounds, plan.withdrawn, plan.book)
        return Bracket(seeded, history).stages()

    def _survey(self, plan: Plan, history: Outcomes) -> Survey:
        stored, fewest, most = super()._survey(plan, history)
        if (bracket := drawn_bracket(history, plan.game, plan.withdrawn)) is None:
            return Survey(stored, fewest, most)
        # Extra rounds and walkovers leave a count no guide to whether the final is over.
        due = sum(history.ranks(one) is None for stage in bracket.stages() for one in stage)
        return Survey(stored, max(fewest, due), max(most, due)) if due else Survey(stored)


def drawn_bracket(history: Outcomes, game: str, withdrawn: Collection[str]) -> "Bracket | None":
    draw = history.drawn(game, 0)
    if draw is None:
        return None
    plan = Plan(game, 2, draw["seeding"], draw["rounds"], withdrawn, draw["book"])
    return Bracket(plan, history)


def _refuse_changes(plan: Plan, draw: dict[str, Any]) -> None:
    changes = [f"{bot!r} is new" for bot in plan.bots if bot not in draw["seeding"]]
    changes += [
        f"{bot!r} is missing (`arena withdraw` gives its opponent a walkover)"
        for bot in draw["seeding"]
        if bot not in plan.bots and bot not in plan.withdrawn
    ]
    if plan.rounds != draw["rounds"]:
        changes.append(f"rounds was {draw['rounds']} and is now {plan.rounds}")
    if changes:
        raise InputError(
            f"the knockout bracket for {plan.game} is already drawn, but {'; '.join(changes)}. "
            "Put that back, or start again with --fresh"
        )


def bracket_order(players: int) -> list[int]:
    """Seeds from 0, top to bottom, so that the best two can meet only in the final."""
    order = [0]
    while len(order) < players:
        last = 2 * len(order) - 1
        order = [seed for upper in order for seed in (upper, last - upper)]
    return order


class Bracket:
    def __init__(self, plan: Plan, history: Outcomes) -> None:
        self.plan = plan
        self._history = history
        self._seeds = {bot: seed for seed, bot in enumerate(plan.bots)}
        self._lost_in: dict[str, int] = {}

    def stages(self) -> Iterator[list[Fixture]]:
        """Stops early if the fixtures last given out have not all been played."""
        active = {self._seeds[bot]: bot for bot in self.plan.active}
        # None is a bye, or the place of a withdrawn bot.
        line = [active.get(seed) for seed in bracket_order(len(self._seeds))]
        stage = 0
        while len(line) > 1:
            slots = [self._by_seed(line[at : at + 2]) for at in range(0, len(line), 2)]
            ties: list[Table] = [slot for slot in slots if len(slot) == 2]
            yield from self._play(ties, stage)
            if any(self._lost_in.keys().isdisjoint(tie) for tie in ties):
                return
            line = [self._survivor(slot) for slot in slots]
            stage += 1

    def lost_in(self) -> dict[str, int]:
        """By bot that is out, the stage of the tie that it lost."""
        for _ in self.stages():
            pass
        return self._lost_in

    def ranks(self) -> dict[str, int]:
        """1 plus the number of bots that got further; those still in share first place."""
        lost_in, still_in = self.lost_in(), len(self._seeds)
        reached = {bot: lost_in.get(bot, still_in) for bot in self.plan.active}
        return {
            bot: 1 + sum(other > stage for other in reached.values())
            for bot, stage in reached.items()
        }

    def _by_seed(self, places: list[str | None]) -> Table:
        return tuple(sorted((bot for bot in places if bot), key=self._seeds.__getitem__))

    def _survivor(self, slot: Table) -> str | None:
        return next((bot for bot in slot if bot not in self._lost_in), None)

    def _play(self, ties: list[Table], stage: int) -> Iterator[list[Fixture]]:
        """Give out the ties' fixtures, then their extra rounds, and note each loser."""
        length = self.plan.rounds
        extra = ([length + more] for more in range(1, EXTRA_ROUNDS + 1))
        for rounds in (range(1, length + 1), *extra):
            if not ties:
                return
            yield self._fixtures(ties, rounds, stage)
            ties = [tie for tie in ties if self._is_level(tie, rounds, stage)]
        for _, lower_seed in ties:
            self._lost_in[lower_seed] = stage

    def _is_level(self, tie: Table, rounds: Iterable[int], stage: int) -> bool:
        """Whether these rounds were played and left the tie level. If they decided it, note so."""
        scores = half_points(self._fixtures([tie], rounds, stage), self._history)
        if scores is None:
            return False
        if scores[tie[0]] == scores[tie[1]]:
            return True
        self._lost_in[min(tie, key=scores.__getitem__)] = stage
        return False

    def _fixtures(self, ties: list[Table], rounds: Iterable[int], stage: int) -> list[Fixture]:
        return [fixture for round in rounds for fixture in self.plan.fixtures(ties, round, stage)]
