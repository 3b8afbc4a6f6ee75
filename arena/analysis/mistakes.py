"""Which matches can be judged, and which of their decisions matter."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from typing import NamedTuple

from arena.results.store import StoredMatch
from arena.results.store.analyses import Analysis, Judged
from referee.game import FORFEIT
from referee.options import OptionError
from referee.record import Record
from referee.registry import UnknownGame, load_view

LEVEL = 8
"""The level that judges, unless another is asked for."""
MISTAKE = 0.1
"""The least loss that is called a mistake."""
_MOST_DECIDING = 3


class Costly(NamedTuple):
    match: StoredMatch
    decision: Judged


def why_unjudged(record: Record) -> str:
    """Why matches of its game can't be analysed. Empty if they can."""
    try:
        return load_view(record.game, tuple(record.options.items())).no_lookahead
    except (UnknownGame, OptionError) as error:
        return str(error)


def mistakes(decisions: Iterable[Judged]) -> list[Judged]:
    return [one for one in decisions if one.loss >= MISTAKE]


def deciding(decisions: Iterable[Judged], ranks: Sequence[int]) -> list[Judged]:
    """The few worst mistakes of the seats that did not win, in the order of play."""
    winner = ranks.index(1) if ranks.count(1) == 1 else None
    losing = (one for one in mistakes(decisions) if one.seat != winner)
    return sorted(nlargest(_MOST_DECIDING, losing, key=lambda one: (one.loss, one.index)))


def costliest(
    analysed: Iterable[tuple[StoredMatch, Analysis]], bot: str, most: int
) -> list[Costly]:
    """Forfeits are left out, for they would crowd out the rest. A repeated match counts once."""

    def costly() -> Iterable[Costly]:
        seen = set()
        for match, analysis in analysed:
            if (moves := match.fingerprint or match.row) not in seen:
                seen.add(moves)
                seat = match.bots.index(bot)
                for one in analysis.decisions:
                    if one.seat == seat and one.loss and one.action != FORFEIT:
                        yield Costly(match, one)

    return nlargest(most, costly(), key=lambda one: one.decision.loss)
