"""The part of the standings that is only counting."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import permutations

from arena.model.results import Tally
from arena.results.leaderboard.board import DECIMALS, Score


@dataclass(slots=True)
class BotCounts:
    """One bot's record."""

    matches: int = 0
    distinct: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    points: float = 0.0


class Counts:
    """The totals of some matches: by bot, by pair of bots and by seat."""

    def __init__(self, tallies: Iterable[Tally]) -> None:
        self.matches = self.distinct = self.most_seats = 0
        self.bots: defaultdict[str, BotCounts] = defaultdict(BotCounts)
        self._ahead: Counter[tuple[str, str]] = Counter()
        self._level: Counter[tuple[str, str]] = Counter()
        self._played_out: Counter[tuple[int, ...]] = Counter()
        for tally in tallies:
            self._add(tally)

    def crosstable(self, bots: list[str]) -> dict[str, dict[str, Score]]:
        """Each bot's scores against those of them that it met, with both in the order of `bots`."""
        ahead, level = self._ahead, self._level
        places = {bot: place for place, bot in enumerate(bots)}
        pairs = {*ahead, *((b, a) for a, b in ahead), *level}
        table: dict[str, dict[str, Score]] = {bot: {} for bot in bots}
        listed = [(a, b) for a, b in pairs if a in places and b in places]
        for a, b in sorted(listed, key=lambda pair: places[pair[1]]):
            table[a][b] = Score(ahead[a, b], level[a, b], ahead[b, a])
        return table

    def draw_rate(self) -> float | None:
        if not self._played_out:
            return None
        draws = sum(count for ranks, count in self._played_out.items() if _is_draw(ranks))
        return draws / self._played_out.total()

    def seat_scores(self) -> tuple[float, ...]:
        """By seat, the mean points in matches without a forfeit. All must be of one game."""
        total = self._played_out.total()
        earned = [
            [count * points for points in _points(ranks)]
            for ranks, count in self._played_out.items()
        ]
        return tuple(round(sum(seat) / total, DECIMALS) for seat in zip(*earned, strict=True))

    def _add(self, tally: Tally) -> None:
        (_, bots, ranks, forfeited), matches, distinct = tally
        self.matches += matches
        self.distinct += distinct
        self.most_seats = max(self.most_seats, len(bots))
        if not any(forfeited):
            self._played_out[ranks] += matches
        for bot, rank, left, points in zip(bots, ranks, forfeited, _points(ranks), strict=True):
            counts = self.bots[bot]
            counts.matches += matches
            counts.distinct += distinct
            counts.forfeits += matches * left
            counts.points += matches * points
            if rank != min(ranks):
                counts.losses += matches
            elif _is_draw(ranks):
                counts.draws += matches
            else:
                counts.wins += matches
        for (a, a_rank), (b, b_rank) in permutations(zip(bots, ranks, strict=True), 2):
            if a_rank < b_rank:
                self._ahead[a, b] += matches
            elif a_rank == b_rank:
                self._level[a, b] += matches


def _is_draw(ranks: tuple[int, ...]) -> bool:
    return ranks.count(min(ranks)) > 1


@cache
def _points(ranks: tuple[int, ...]) -> tuple[float, ...]:
    """By seat: 1 for each opponent beaten and ½ for each tied, over the number of opponents."""
    beaten = [sum(other > rank for other in ranks) for rank in ranks]
    tied = [ranks.count(rank) - 1 for rank in ranks]
    return tuple((b + t / 2) / (len(ranks) - 1) for b, t in zip(beaten, tied, strict=True))
