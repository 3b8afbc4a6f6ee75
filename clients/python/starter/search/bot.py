from time import perf_counter
from typing import Any

from arenabot import Bot, Turn, run
from arenabot.builtin.heuristics import heuristic_for

CANDIDATES = 8  # how many of the best-looking actions get a second look
SAMPLE = 16  # how many actions to draw where there are too many to list


class SearchBot(Bot):
    """Looks two actions ahead, in one guess at whatever is hidden."""

    def act(self, turn: Turn) -> str:
        # A twentieth of the clock leaves room for later turns, and for a busy machine.
        deadline = None if turn.time_left is None else perf_counter() + turn.time_left / 20
        state = turn.imagine()
        children = [
            (action, after(turn, state, turn.seat, action)) for action in turn.legal_actions
        ]
        turn.random.shuffle(children)  # so that equals are chosen between at random
        children.sort(key=lambda child: evaluate(turn, child[1]), reverse=True)

        values = {}
        for action, child in children[:CANDIDATES]:
            values[action] = value_after_reply(turn, child)
            if deadline is not None and perf_counter() > deadline:
                break
        best = max(values, key=lambda action: values[action])
        turn.note(f"{best} is the best of {len(values)}", values[best])
        return best


def evaluate(turn: Turn, state: Any) -> float:
    """How good a state is for this bot. This is what `greedy` thinks: write a better one."""
    return heuristic_for(turn.rules).value(state, turn.seat)


def value_after_reply(turn: Turn, state: Any) -> float:
    """The value once whoever acts next has done their best. That may be this bot again."""
    seats = turn.rules.to_act(state)
    if not seats:
        return evaluate(turn, state)
    mover = seats[0]
    actions = turn.rules.legal_actions(state, mover) or [
        turn.rules.random_action(state, mover, turn.random) for _ in range(SAMPLE)
    ]
    values = [evaluate(turn, after(turn, state, mover, action)) for action in actions]
    return max(values) if mover == turn.seat else min(values)


def after(turn: Turn, state: Any, mover: int, action: str) -> Any:
    """The next state. Any other seat that decides at the same time plays at random."""
    actions = [
        action if seat == mover else turn.rules.random_action(state, seat, turn.random)
        for seat in turn.rules.to_act(state)
    ]
    return turn.rules.advance(state, *actions)


if __name__ == "__main__":
    run(SearchBot)
