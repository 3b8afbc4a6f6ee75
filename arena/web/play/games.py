"""All the games that people have open, of which there may be only a few."""

import asyncio
import time
from typing import Any

from starlette.exceptions import HTTPException

from arena.web.play.game import HumanGame
from arena.web.play.opponents import Opponent
from arena.web.play.position import Position
from referee.game import Game

MOST_OPEN = 6
ABANDONED_SECONDS = 90
"""An open page polls its game more often than this, even from a background tab."""

_MOST_KEPT = 50


class Full(Exception):
    """No game can be started until one ends."""


class HumanGames:
    """Use it only on the event loop."""

    def __init__(self, most_open: int = MOST_OPEN) -> None:
        self._most_open = most_open
        self._games: dict[str, HumanGame] = {}

    def find(self, id: str) -> HumanGame | None:
        return self._games.get(id)

    def start(
        self, game: Game[Any], opponent: Opponent, seat: int, position: Position | None = None
    ) -> HumanGame:
        self._make_room()
        started = HumanGame(game, opponent, seat, position)
        self._games[started.id] = started
        return started

    async def close(self) -> None:
        for game in self._games.values():
            game.close("the server was stopped")
        await asyncio.gather(*(game.closed() for game in self._games.values()))

    def _make_room(self) -> None:
        if not self._most_open:
            raise HTTPException(403, "This server has no processor to spare for a game.")
        playing = [game for game in self._games.values() if game.is_open]
        if len(playing) >= self._most_open:
            stalest = min(playing, key=lambda game: game.seen_at)
            if time.monotonic() - stalest.seen_at < ABANDONED_SECONDS:
                raise Full(f"{self._most_open} games are open, which is the most.")
            stalest.close("its page was closed, and another game needed its place")
        ended = [game for game in self._games.values() if not game.is_open]
        for game in ended[:-_MOST_KEPT]:
            del self._games[game.id]
