"""All the games that people have open, of which there may be only a few."""

import asyncio
import time
from typing import Any

from arena.model.settings import Entrant
from arena.web.play.game import HumanGame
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

    def __init__(self) -> None:
        self._games: dict[str, HumanGame] = {}

    def find(self, id: str) -> HumanGame | None:
        return self._games.get(id)

    def start(
        self, game: Game[Any], opponent: Entrant, seat: int, position: Position | None = None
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
        playing = [game for game in self._games.values() if game.is_open]
        if len(playing) >= MOST_OPEN:
            stalest = min(playing, key=lambda game: game.seen_at)
            if time.monotonic() - stalest.seen_at < ABANDONED_SECONDS:
                raise Full(f"{MOST_OPEN} games are open, which is the most.")
            stalest.close("its page was closed, and another game needed its place")
        ended = [game for game in self._games.values() if not game.is_open]
        for game in ended[:-_MOST_KEPT]:
            del self._games[game.id]
