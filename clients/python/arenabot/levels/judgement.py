"""What a level thinks of a decision."""

import re
from typing import NamedTuple

from arenabot.levels import engine
from arenabot.levels.strengths import STRENGTHS
from arenabot.native import load_game
from referee.game import FORFEIT

_AS_PLAYED = {"foul": ".../.../..."}


class Judgement(NamedTuple):
    best: str
    value: float
    """The seat's expected score with `best`, from 0 to 1."""
    played: float | None
    """The same with the action that was asked about. It is never above `value`."""


def judge(
    position_text: str, seat: int, action: str | None = None, *, level: int = 8, seed: int = 0
) -> Judgement:
    """Search a decision with `level10`'s work, or a third as much for each level below.

    Only what `seat` can see of the position counts. Raises `ValueError` for a bad position, a seat
    that is not to act, or an illegal action.
    """
    if level not in range(1, 11):
        raise ValueError(f"a level is a whole number from 1 to 10, not {level!r}")
    rules = load_game(re.split("[ ,]", position_text, maxsplit=1)[0])
    state, given = rules.read(position_text, seed), -1
    tried = FORFEIT if action is None else _AS_PLAYED.get(action, action)
    rules.check(state, seat, tried)
    if tried != FORFEIT:
        given = rules.action_number(tried)
    work = STRENGTHS[rules.id].work[-1] // 3 ** (10 - level)
    best, *chances = engine.ask(state, seat, work, seed, engine.weights_of(rules.id), given)
    value, played = (engine.expected_score(chance, rules.seats) for chance in chances)
    if tried == FORFEIT:
        return Judgement(rules.action_text(best), value, None if action is None else 0.0)
    if played >= value:
        return Judgement(tried, played, played)
    return Judgement(rules.action_text(best), value, played)
