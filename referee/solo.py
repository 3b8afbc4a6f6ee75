"""A match with one real bot, as `arena check` and `arena debug` play it."""

from abc import ABC, abstractmethod
from typing import Any

from referee.clock import TimeControl
from referee.game import Game
from referee.match import Match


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
