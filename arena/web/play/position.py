"""A position of a stored match, for a person to play on from."""

from typing import Any, NamedTuple

from starlette.exceptions import HTTPException

from arena.web import queries
from arena.web.frames import ReplayFrames
from arena.web.standings import Results
from referee.drawing import Picture
from referee.game import CHANCE, FORFEIT, Game
from referee.record import InvalidRecord
from referee.replay import decisions, game_of


class Position(NamedTuple):
    match: str
    bots: tuple[str, ...]
    game: Game[Any]
    actions: tuple[tuple[int, str], ...]
    to_act: tuple[int, ...]
    picture: Picture
    """With no secrets, as the person has no seat yet."""

    @property
    def seats(self) -> list[int]:
        """Those that have not forfeited, beginning with those to act."""
        gone = {seat for seat, action in self.actions if action == FORFEIT}
        in_order = dict.fromkeys([*self.to_act, *range(len(self.bots))])
        return [seat for seat in in_order if seat != CHANCE and seat not in gone]


def position_in(results: Results, name: str, move: int) -> Position:
    """The position after `move` actions of the playing with this name."""
    with results.store() as store:
        if (match := queries.playing(store, name)) is None:
            raise HTTPException(404, "No finished match has this id.")
        record = store.record(match)
    if move not in range(len(record.actions)):
        raise HTTPException(400, f"Choose a move from 0 to {len(record.actions) - 1}.")
    try:
        game = game_of(record)
        # By the record's rules, not a book's: it may hold fouls and forfeits that no bot may send.
        decision = next(d for d in decisions(game, record.actions) if move < d.index + len(d.seats))
    except InvalidRecord as error:
        raise HTTPException(400, f"No game can start from there: {error}.") from None
    if decision.index < move:
        why = f"that decision takes {len(decision.seats)} actions, one for each seat"
        raise HTTPException(400, f"No game can start from there: {why}.")
    picture = ReplayFrames(game, match.bots, record.actions[:move]).latest(())
    return Position(match.playing, match.bots, game, record.actions[:move], decision.seats, picture)
