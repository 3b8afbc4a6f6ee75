"""A stored duel, as its page shows it."""

from arena.contests.duel import words
from arena.contests.duel.score import Ending
from arena.contests.duel.stored import stored_duel
from arena.results.store import Store
from arena.web.plot import Plot


class DuelSummary:
    def __init__(self, store: Store) -> None:
        self.terms = store.tournament.duel
        self.score = duel = stored_duel(store)
        self.uncounted = store.match_counts()[0] - duel.matches
        """Matches after the one that ended the test, or that wait for an earlier one."""
        self.plot = Plot(duel.course, duel.matches, (duel.sprt.lower, duel.sprt.upper))
        self.finding = words.finding(duel)
        self.elo = words.elo_text(duel.elo)
        self.is_decided = duel.ending in (Ending.H0, Ending.H1)
