"""What a tournament's terms ask of its pairing."""

from collections import defaultdict
from collections.abc import Sequence

from arena.pairing import Plan
from arena.results.store import Tournament


def plans_of(terms: Tournament, seeding: Sequence[str], playing: set[str]) -> list[Plan]:
    """One for each game of the latest run. Whoever can't play keeps its place in the seeding."""
    book, out = () if terms.duel else terms.book, set(seeding) - playing
    budget = terms.matches and terms.matches // len(terms.seats)
    bots, copies = [bot for bot in seeding if bot not in terms.baselines], defaultdict(list)
    for bot in (bot for bot in terms.baselines if bot in playing):
        copies[terms.baselines[bot]].append(bot)
    plans = []
    for game, seats in terms.seats.items():
        tables = [tuple(one[: seats - 1]) for one in copies.values() if len(one) >= seats - 1]
        plans.append(
            Plan(game, seats, bots, terms.rounds, out, book, budget, tables, terms.baselines)
        )
    return plans
