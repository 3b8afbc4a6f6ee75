"""An opening book: one opening a line, as actions with spaces between."""

import re
from pathlib import Path
from typing import Any

from arena.model.decoding import text_file
from arena.model.errors import InputError
from referee.game import Game, IllegalAction, listed_actions
from referee.match import check_start

MOST_OPENINGS = 10_000
MOST_MB = 1

# Spreadsheets add commas, semicolons and quotes, and people add move numbers.
_ACTION = re.compile(r'(?<![^\s,;"])(?!\d+\.(?:\s|$))[^\s,;"]+')


def read_book(path: Path, game: Game[Any]) -> tuple[tuple[str, ...], ...]:
    """Its distinct openings, in order. Empty lines, and all that follows a `#`, are passed over."""
    openings: dict[tuple[str, ...], None] = {}
    with text_file(path, MOST_MB) as lines:
        for number, line in enumerate(lines, 1):
            if opening := _opening(re.sub(r"(^|[\s\"])#.*", "", line), number, game):
                openings[opening] = None
            if len(openings) > MOST_OPENINGS:
                raise InputError(f"holds more than the limit of {MOST_OPENINGS:,} openings")
        if not openings:
            raise InputError("holds no opening")
    return tuple(openings)


def _opening(line: str, number: int, game: Game[Any]) -> tuple[str, ...]:
    # As it stands first, since a plug-in's notation may have commas of its own.
    try:
        check_start(game, line.split())
        return tuple(line.split())
    except IllegalAction:
        actions = _as_spelt(_ACTION.findall(line), game)
    try:
        check_start(game, actions)
    except IllegalAction as error:
        raise InputError(f"line {number}: {error}") from None
    return actions


def _as_spelt(actions: list[str], game: Game[Any]) -> tuple[str, ...]:
    """Each in the game's own letter case, for as long as that is certain."""
    state, done = game.start(), 0
    while (seats := game.to_act(state)) and done + len(seats) <= len(actions):
        for index, seat in enumerate(seats, done):
            legal = listed_actions(game, state, seat) or ()
            alike = [action for action in legal if action.lower() == actions[index].lower()]
            actions[index] = alike[0] if len(alike) == 1 else actions[index]
        try:
            state = game.play(state, *actions[done : done + len(seats)])
        except IllegalAction:
            break
        done += len(seats)
    return tuple(actions)
