"""A stored duel, counted again as `arena duel` counted it."""

from arena.contests.duel import words
from arena.contests.duel.score import Duel, Ending
from arena.contests.duel.sprt import Sprt
from arena.model.fixture import Fixture
from arena.results.store import ORGANISER, Store
from arena.results.store.rows import DuelTerms
from arena.web.plot import Plot


class DuelSummary:
    def __init__(self, store: Store) -> None:
        tournament = store.tournament
        self.has_terms = tournament.duel is not None
        """False for a folder of format 1, which is then judged by the default test."""
        *test, most_pairs = tournament.duel or DuelTerms(0, 20, 0.05, 0.05, tournament.rounds)
        first, second, *_ = (entrant.name for entrant in store.seen_by(ORGANISER).entrants())
        self.score = duel = Duel(tournament.games[0], (first, second), Sprt(*test), most_pairs)
        self.uncounted = 0
        """Matches after the one that ended the test, or that wait for an earlier one."""
        course = {0: 0.0}
        for match in store.matches(set_aside=False):
            self.uncounted += 1
            duel.add(Fixture(match.game, match.bots, match.round), store.record(match))
            if duel.matches not in course:
                course[duel.matches] = duel.llr
        self.uncounted -= duel.matches
        self.plot = Plot(list(course.items()), duel.matches, (duel.sprt.lower, duel.sprt.upper))
        self.finding = words.finding(duel)
        self.elo = words.elo_text(duel.elo)
        self.is_decided = duel.ending in (Ending.H0, Ending.H1)
