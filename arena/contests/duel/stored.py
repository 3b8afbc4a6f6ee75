"""A stored duel, counted again as `arena duel` counted it."""

from arena.contests.duel.score import Duel
from arena.contests.duel.sprt import Sprt
from arena.model.fixture import Fixture
from arena.results.store import Store


def stored_duel(store: Store) -> Duel:
    terms = store.tournament
    assert terms.duel
    first, second, *_ = store.seeding()
    duel = Duel(terms.games[0], (first, second), Sprt(*terms.duel[:4]), terms.duel.most_pairs)
    count_stored(duel, store)
    return duel


def count_stored(duel: Duel, store: Store) -> None:
    for match in store.matches(set_aside=False):
        duel.add(Fixture(match.game, match.bots, match.round), store.record(match))
