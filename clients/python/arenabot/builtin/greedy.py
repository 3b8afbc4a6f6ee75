"""An opponent that looks one action ahead."""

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
    actions = list(turn.legal_actions)
    turn.random.shuffle(actions)  # `max` takes the first of equals
    totals = dict.fromkeys(actions, 0.0)
    for _ in range(heuristic.guesses):
        state = turn.imagine()
        # In a secret decision, the other seats' answers must be guessed as well.
        answers = {
            seat: "" if seat == turn.seat else game.random_action(state, seat, turn.random)
            for seat in game.to_act(state)
        }
        for action in totals:
            answers[turn.seat] = action
            totals[action] += heuristic.value(game.advance(state, *answers.values()), turn.seat)
    return max(totals, key=totals.__getitem__)
