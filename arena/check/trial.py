"""One trial match, against opponents that play at random and resign once enough has been seen."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from referee.clock import TimeControl
from referee.game import FORFEIT, Game
from referee.record import Forfeit
from referee.replay import decisions
from referee.solo import SoloMatch


class Enough(NamedTuple):
    """When a trial has shown what it can. Times are the bot's, in nanoseconds."""

    time: int
    fewest_decisions: int = 1
    most_decisions: int | None = None


class Trial(SoloMatch):
    def __init__(
        self, game: Game[Any], control: TimeControl | None, seat: int, seed: int, enough: Enough
    ) -> None:
        super().__init__(game, control, seat)
        self.offered: list[str] = []
        """The legal actions of its latest decision, if they can be listed."""
        self.cut_short = False
        self._random = Random(seed)
        self._enough = enough

    def stand_in(self, seat: int) -> None:
        if seat == self.seat:
            self.offered = list(self.legal_actions(seat) or ())
        elif self._has_seen_enough():
            self.cut_short = True
            self.answer(seat, FORFEIT, 0)
        else:
            self.answer(seat, self.game.random_action(self.state, seat, self._random), 0)

    @property
    def charges(self) -> list[int]:
        """What each of the bot's decisions took."""
        charged = zip(self.actions, self._charges, strict=True)
        return [charge for (seat, _), charge in charged if seat == self.seat]

    def _has_seen_enough(self) -> bool:
        enough, charges = self._enough, self.charges
        # The bot still answers a secret decision in which its opponent resigns.
        made = len(charges) + (self.seat in self.game.to_act(self.state))
        if enough.most_decisions is not None and made >= enough.most_decisions:
            return True
        return made >= enough.fewest_decisions and sum(charges) >= enough.time


def fault_in(
    game: Game[Any], actions: Sequence[tuple[int, str]], seat: int, forfeit: Forfeit | None
) -> Forfeit | None:
    """What fails a bot in any trial: a forfeit other than resigning, or else a late answer."""
    if forfeit and forfeit.reason != "resigned":
        return forfeit
    for decision in decisions(game, actions):
        if seat in decision.seats:
            penalty, _ = game.late_action(decision.before, seat)
            if decision.actions[decision.seats.index(seat)] == penalty != FORFEIT:
                return Forfeit(seat, "timeout", f"it answered too late, which is a {penalty}")
    return None
