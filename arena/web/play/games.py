"""All the games that people have open, of which there may be only a few."""

import asyncio
import time
from typing import Any

from arena.web.play.game import HumanGame
from referee.game import Game

MOST_OPEN = 6
ABANDONED_SECONDS = 90
"""An open page asks after its game more often than this, even from a background tab."""

_MOST_KEPT = 50


class Full(Exception):
    """No game can be started until one ends."""


class HumanGames:
    """Use it only on the event loop."""

    def __init__(self) -> None:
        self._sittings: dict[str, HumanGame] = {}

    def find(self, sitting: str) -> HumanGame | None:
        return self._sittings.get(sitting)

    def start(self, game: Game[Any], opponent: str, seat: int) -> HumanGame:
        self._make_room()
        sitting = HumanGame(game, opponent, seat)
        self._sittings[sitting.id] = sitting
        return sitting

    async def close(self) -> None:
        for sitting in self._sittings.values():
            sitting.close("the server was stopped")
        await asyncio.gather(*(sitting.closed() for sitting in self._sittings.values()))

    def _make_room(self) -> None:
        playing = [sitting for sitting in self._sittings.values() if sitting.is_open]
        if len(playing) >= MOST_OPEN:
            stalest = min(playing, key=lambda sitting: sitting.seen_at)
            if time.monotonic() - stalest.seen_at < ABANDONED_SECONDS:
                raise Full(
                    f"{MOST_OPEN} games are open, which is the most. Finish or resign one; or "
                    f"close its page, and try again in {ABANDONED_SECONDS} s."
                )
            stalest.close("its page was closed, and another game needed its place")
        ended = [sitting for sitting in self._sittings.values() if not sitting.is_open]
        for sitting in ended[:-_MOST_KEPT]:
            del self._sittings[sitting.id]
