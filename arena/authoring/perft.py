"""Counts the ways to play on from a position, for those who rewrite a game's rules to compare."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from arena.model.errors import InputError
from referee.game import Game, IllegalAction, check_recorded, listed_actions


def perft(game: Game[Any], depth: int, start: Sequence[str] = ()) -> Iterator[tuple[str, int]]:
    """For each first action after `start`, the lines of `depth` decisions that begin with it.

    A secret decision counts once, with every combination of its seats' answers. If `start` ends
    inside one, the rest of it is the first decision. A draw of chance is a decision too.
    """
    state, answered = _after(game, start)
    seats = game.to_act(state)[len(answered) :]
    if not seats:
        return
    first, *others = [_listed(game, state, seat) for seat in seats]
    for action in first:
        lines = (game.advance(state, *answered, action, *rest) for rest in product(*others))
        yield action, sum(_count(game, after, depth - 1) for after in lines)


def _count(game: Game[Any], state: Any, depth: int) -> int:
    if depth == 0:
        return 1
    choices = [_listed(game, state, seat) for seat in game.to_act(state)]
    if not choices:
        return 0
    if depth == 1:
        return prod(map(len, choices))
    return sum(_count(game, game.advance(state, *each), depth - 1) for each in product(*choices))


def _listed(game: Game[Any], state: Any, seat: int) -> Sequence[str]:
    actions = listed_actions(game, state, seat)
    if actions is None:
        raise InputError(
            f"{game.id} has a decision with too many actions to count; "
            "test your rules against `arena export --positions` instead"
        )
    return actions


def _after(game: Game[Any], actions: Sequence[str]) -> tuple[Any, list[str]]:
    """The state, and the answers so far to a secret decision that is not complete."""
    state, answered = game.start(), list[str]()
    for number, action in enumerate(actions, 1):
        seats = game.to_act(state)
        try:
            if not seats:
                raise IllegalAction("the game is over")
            check_recorded(game, state, seats[len(answered)], action)
        except IllegalAction as error:
            raise InputError(f"--start: action {number}, {action[:40]!a}: {error}") from None
        answered.append(action)
        if len(answered) == len(seats):
            state, answered = game.advance(state, *answered), []
    return state, answered
