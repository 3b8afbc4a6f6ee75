"""What a Swiss draw looks at: scores, who has met whom, and who has sat out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from arena.pairing.base import Table


@dataclass
class Standings:
    bots: Sequence[str]
    """Those still playing, in seeding order."""
    scores: Counter[str] = field(default_factory=Counter)
    seated: Counter[str] = field(default_factory=Counter)
    """How many rounds each has been drawn to play."""
    _meetings: Counter[frozenset[str]] = field(default_factory=Counter)

    def ranked(self) -> list[str]:
        """Best first. Seeding separates equal scores."""
        return sorted(self.bots, key=lambda bot: -self.scores[bot])

    def due_a_bye(self) -> list[str]:
        """Whoever has sat out least comes first, and among those the lowest in the standings."""
        lowest_first = self.ranked()[::-1]
        return sorted(lowest_first, key=lambda bot: -self.seated[bot])

    def meetings(self, *bots: str) -> int:
        """How often these bots have shared a table."""
        return self._meetings[frozenset(bots)]

    def seat(self, tables: Iterable[Table]) -> None:
        for table in tables:
            self.seated.update(table)
            self._meetings.update(frozenset(pair) for pair in combinations(table, 2))
            if len(table) > 2:
                self._meetings[frozenset(table)] += 1
