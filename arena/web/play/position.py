"""A position of a stored match, for a person to play on from."""

from typing import Any, NamedTuple

from starlette.exceptions import HTTPException

from arena.web import queries
from arena.web.frames import ReplayFrames
from arena.web.standings import Results
from referee.drawing import Picture
from referee.game import Game, IllegalAction
from referee.match import check_start
from referee.record import InvalidRecord
from referee.replay import game_of


class Position(NamedTuple):
    match: str
    bots: tuple[str, ...]
    game: Game[Any]
    actions: tuple[str, ...]
    to_act: tuple[int, ...]
    picture: Picture
    """With no secrets, as the person has no seat yet."""


def position_in(results: Results, name: str, move: int) -> Position:
    """The position after `move` actions of the playing with this name."""
    with results.store() as store:
        if (match := queries.playing(store, name)) is None:
            raise HTTPException(404, "No finished match has this id.")
        record = store.record(match)
    if move not in range(len(record.actions)):
        raise HTTPException(400, f"Choose a move from 0 to {len(record.actions) - 1}.")
    actions = tuple(action for _, action in record.actions[:move])
    try:
        game = game_of(record)
        state = check_start(game, actions)
    except (IllegalAction, InvalidRecord) as error:
        raise HTTPException(400, f"No game can start from there: {error}.") from None
    picture = ReplayFrames(game, match.bots, record.actions[:move]).latest(())
    return Position(match.playing, match.bots, game, actions, game.to_act(state), picture)
