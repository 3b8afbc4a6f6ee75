"""What a seat sees of Summit: everything."""

from collections.abc import Sequence
from random import Random

from referee.box import View
from summit.rules import PIPS, State, Summit
from summit.summit_pb2 import SummitObservation


class SummitView(View[State]):
    observation_type = SummitObservation
    game: Summit

    def observe(self, state: State, seat: int) -> SummitObservation:
        return SummitObservation(tower=list(state.tower), room=self.game.room(state))

    def imagine(
        self,
        observation: SummitObservation,
        seat: int,
        history: Sequence[tuple[int, str]],
        random: Random,
    ) -> State:
        return State("".join(observation.tower))

    def diagram(self, state: State) -> str:
        lines = [f"Tower: {' '.join(state.tower) or 'empty'}. Room: {self.game.room(state)}."]
        for seat in (0, 1):
            supply = "".join(size * state.left(seat, size) for size in PIPS)
            lines.append(f"Seat {seat} has {supply or 'nothing'} left.")
        return "\n".join(lines)
