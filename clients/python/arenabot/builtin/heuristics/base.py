"""Judging a position in any game."""

from collections.abc import Sequence
from typing import ClassVar, Generic

from referee.game import Game, State

WIN = 1_000_000.0
"""The value of a won game, which no estimate comes near."""


def points(ranks: Sequence[int], seat: int) -> float:
    """As on the leaderboard: from 0 for coming last to 1 for beating everyone."""
    beaten = sum(rank > ranks[seat] for rank in ranks)
    tied = ranks.count(ranks[seat]) - 1
    return (beaten + tied / 2) / max(1, len(ranks) - 1)


class Heuristic(Generic[State]):
    """Knows only ranks and scores. A game's subclass knows better."""

    guesses: ClassVar[int] = 4
    """How many guesses at what is hidden a decision is tried against."""

    def __init__(self, game: Game[State]) -> None:
        self.game = game

    def value(self, state: State, seat: int) -> float:
        """How good any position is for `seat`. Higher is better, and a draw is 0."""
        if ranks := self.game.ranks(state):
            return WIN * (2 * points(ranks, seat) - 1)
        return self.estimate(state, seat)

    def estimate(self, state: State, seat: int) -> float:
        """The value of an unfinished game."""
        scores = self.game.scores(state)
        if scores is None:
            return 0
        return scores[seat] - max((*scores[:seat], *scores[seat + 1 :]), default=0)

    def promising(self, state: State, seat: int) -> Sequence[str]:
        """The legal actions worth a search's time, at least one, with the likeliest first."""
        return self.game.legal_actions(state, seat) or ()

    def is_follow_up(self, state: State) -> bool:
        """Whether this decision only finishes an earlier one, and so needn't count as depth."""
        return False

    def is_setup(self, state: State) -> bool:
        """Whether play has yet to begin, so that looking further ahead would show nothing."""
        return len(self.game.to_act(state)) > 1

    def is_lottery(self, state: State) -> bool:
        """Whether every action is as good as the next, so long as nobody can predict it."""
        return False
