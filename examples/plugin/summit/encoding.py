"""Summit as planes and numbers, for bots that are trained. A game may go without."""

from collections.abc import Sequence

from referee.encoding import Encoding, Planes
from summit.rules import PIPS, SUPPLY
from summit.summit_pb2 import SummitObservation

SIZES = list(PIPS)


class SummitEncoding(Encoding):
    version = 1
    grid = (2 * len(SUPPLY), len(SIZES))  # a row for each height, and a column for each size
    planes = ("own", "opposing", "room")

    def words(self, side: int) -> Sequence[str]:
        return SIZES

    def observe(self, observation: SummitObservation, seat: int, chosen: Sequence[str]) -> Planes:
        planes = self.blank(observation.room / int(self.game.options["height"]))
        for height, size in enumerate(observation.tower):
            planes[(height + seat) % 2, height, SIZES.index(size)] = 1
        return planes
