"""An opponent that looks as far ahead as its clock allows."""

from collections import Counter

from arenabot import Bot, MatchInfo, Turn
from arenabot.builtin import pyramid_ball
from arenabot.builtin.alphabeta import AlphaBeta
from arenabot.builtin.budget import Budget, Timekeeper
from arenabot.builtin.greedy import best_looking
from arenabot.builtin.heuristics import HEURISTICS, heuristic_for
from arenabot.builtin.montecarlo import MonteCarlo
from arenabot.builtin.warm_up import warm_up
from referee.games.pyramid_ball.rules import PyramidBall


class Search(Bot):
    """Uses alpha-beta where it can judge a position, and random playouts where it can't."""

    def prepare(self, match: MatchInfo) -> None:
        warm_up(match.rules)
        self._timekeeper = Timekeeper()

    def act(self, turn: Turn) -> str:
        deadline = self._timekeeper.start(turn)
        action = _choose(turn, deadline)
        self._timekeeper.stop()
        return action


def _choose(turn: Turn, deadline: float) -> str:
    game = turn.rules
    if turn.legal_actions_complete and len(turn.legal_actions) == 1:
        return turn.legal_actions[0]
    if isinstance(game, PyramidBall):
        return pyramid_ball.search(game, turn.imagine(), turn.seat, turn.random, deadline)
    if game.id not in HEURISTICS:
        return MonteCarlo(turn, Budget(deadline)).choose()
    heuristic = heuristic_for(game)
    state = turn.imagine()
    if heuristic.is_setup(state):
        return best_looking(turn)
    guesses = Counter([state, *(turn.imagine() for _ in range(heuristic.guesses - 1))])
    # Equals are chosen between at random; and if time runs out early, a likely action is in front.
    promising = set(heuristic.promising(state, turn.seat))
    actions = list(turn.legal_actions)
    turn.random.shuffle(actions)
    actions.sort(key=promising.__contains__, reverse=True)
    return AlphaBeta(heuristic, turn.seat, Budget(deadline)).choose(guesses, actions)
