"""A match with one real bot, as `arena check` and `arena debug` play it."""

import asyncio
from abc import ABC, abstractmethod
from typing import Any

from referee.clock import TimeControl
from referee.game import Game
from referee.match import Match
from referee.net.lobby import Lobby
from referee.net.session import Session
from referee.net.table import Table
from referee.registry import game_box


class SoloMatch(Match, ABC):
    """The bot has `seat`. A subclass answers for the others, and so needs no processes."""

    def __init__(self, game: Game[Any], control: TimeControl | None, seat: int) -> None:
        super().__init__(game, control)
        self.seat = seat

    @abstractmethod
    def stand_in(self, seat: int) -> None:
        """Answer for a seat that owes a decision, unless the bot is to be asked."""

    def take_unasked(self) -> list[int]:
        while seats := super().take_unasked():
            decision = len(self.actions)
            for seat in seats:
                self.stand_in(seat)
            if len(self.actions) == decision:
                return list(self.owing)
        return []

    async def play(self, lobby: Lobby, session: Session, match_id: str, seed: int) -> Table:
        """Play it to the end over the protocol. `seed` is the bot's."""
        closed = asyncio.Event()
        seats = range(self.game.seats)
        table = lobby.seat(
            match_id,
            self,
            game_box(self.game.id).view(self.game),
            [session if seat == self.seat else None for seat in seats],
            [seed for _ in seats],
            lambda table: closed.set(),
        )
        await closed.wait()
        return table
