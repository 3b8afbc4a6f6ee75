"""An opponent that looks one action ahead."""

from collections import Counter
from typing import Any

from arenabot import Bot, MatchInfo, Turn
from arenabot.builtin import pyramid_ball
from arenabot.builtin.heuristics import heuristic_for
from arenabot.builtin.warm_up import warm_up
from referee.games.pyramid_ball.rules import PyramidBall


class Greedy(Bot):
    """Plays whatever leaves the best-looking position, with no thought for the reply."""

    def prepare(self, match: MatchInfo) -> None:
        warm_up(match.rules)

    def act(self, turn: Turn) -> str:
        if isinstance(turn.rules, PyramidBall):
            return pyramid_ball.greedy(turn.rules, turn.imagine(), turn.seat, turn.random)
        return best_looking(turn)


def best_looking(turn: Turn) -> str:
    """The action with the best value at once, over guesses at whatever this seat can't see."""
    game, heuristic = turn.rules, heuristic_for(turn.rules)
    guesses = Counter(_guess(turn) for _ in range(heuristic.guesses))
    if any(heuristic.is_lottery(state) for state, _ in guesses):
        return turn.random.choice(turn.legal_actions)

    def value(action: str) -> float:
        total = 0.0
        for (state, answers), count in guesses.items():
            after = game.advance(state, *[answer or action for answer in answers])
            total += count * heuristic.value(after, turn.seat)
        return total

    actions = list(turn.legal_actions)
    turn.random.shuffle(actions)  # `max` takes the first of equals
    return max(actions, key=value)


def _guess(turn: Turn) -> tuple[Any, tuple[str | None, ...]]:
    """A state; and the answer of each seat that owes this decision, with None for our own."""
    state = turn.imagine()
    answers = tuple(
        None if seat == turn.seat else turn.rules.random_action(state, seat, turn.random)
        for seat in turn.rules.to_act(state)
    )
    return state, answers
