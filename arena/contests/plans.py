"""What a tournament's terms ask of its pairing."""

from collections.abc import Sequence

from arena.pairing import Plan
from arena.results.store import Tournament


def plans_of(terms: Tournament, seeding: Sequence[str], playing: set[str]) -> list[Plan]:
    """One for each game of the latest run. Whoever can't play keeps its place in the seeding."""
    book, out = () if terms.duel else terms.book, set(seeding) - playing
    budget = terms.matches and terms.matches // len(terms.seats)
    return [
        Plan(game, seats, seeding, terms.rounds, out, book, budget)
        for game, seats in terms.seats.items()
    ]
