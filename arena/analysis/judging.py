"""Judges the decisions of one record. The same record and level always give the same result."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from arena.analysis.any_game import judge_by_playouts
from arena.results.store.analyses import Judged
from arenabot.levels import judge
from arenabot.native import GAME_IDS
from referee.game import FORFEIT, HIDDEN, Game
from referee.record import Record
from referee.registry import load_view
from referee.replay import Decision, drawn_actions, replay

_DIGITS = 4


def judge_record(record: Record, level: int, part: int = 0, parts: int = 1) -> list[Judged]:
    """Every decision that a bot made; or one of several parts of them, which share the work."""
    view, steps = load_view(record.game, tuple(record.options.items())), list(replay(record))
    drawn, judged = drawn_actions(record), []
    chosen = (
        (number, index)
        for number, step in enumerate(steps)
        for index in range(step.index, step.index + len(step.seats))
        if index not in drawn
    )
    for number, index in islice(chosen, part, None, parts):
        state, (seat, action) = steps[number].before, record.actions[index]
        if record.game in GAME_IDS:
            text = view.position_text(state, seat)
            best, value, played = judge(text, seat, action, level=level, seed=index)
        else:
            history = list(_as_seen(view.game, steps[:number], seat))
            best, value, played = judge_by_playouts(view, state, history, seat, action, level)
        assert played is not None
        loss = round(value - played, _DIGITS)
        best = best if loss else action
        judged.append(Judged(index, seat, action, best, round(value, _DIGITS), loss))
    return judged


def _as_seen(game: Game[Any], steps: list[Decision], seat: int) -> Iterator[tuple[int, str]]:
    for step in steps:
        is_secret = game.is_hidden(step.before)
        for actor, action in zip(step.seats, step.actions, strict=True):
            yield actor, HIDDEN if is_secret and actor != seat and action != FORFEIT else action
