"""A ladder's standings: a row for each entrant's active version, under the entrant's name."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from arena.ladder.fit import LadderRatings
from arena.ladder.rules import BENCHED, FORFEITS_TO_BENCH, PROVISIONAL, PROVISIONAL_MATCHES
from arena.model.text import listed
from arena.rating import OVERALL
from arena.rating.estimate import Estimate
from arena.results.leaderboard import remarks
from arena.results.leaderboard.board import Block, Leaderboard, Row
from arena.results.leaderboard.counts import Counts
from arena.results.leaderboard.standings import block_of

_MEANINGS = {
    PROVISIONAL: f"Provisional, with fewer than {PROVISIONAL_MATCHES} matches in a game",
    BENCHED: f"Benched and ranked last, for failing {FORFEITS_TO_BENCH} matches in a row",
}


def ladder_leaderboard(ratings: LadderRatings, anchor: str | None = None) -> Leaderboard:
    bots, games = ratings.versions, ratings.games
    blocks = []
    for game, own in games.items():
        block = block_of(game, own.estimate, Counts(own.tallies), bots, anchor=anchor)
        new = [bot for bot in bots if own.matches[bot] < PROVISIONAL_MATCHES]
        blocks.append(_marked(block, new, own.benched))
    if len(games) > 1:
        estimate = Estimate.overall([own.estimate for own in games.values() if own.tallies])
        counts = Counts(tally for own in games.values() for tally in own.tallies)
        new = [bot for block in blocks for bot in block.marks]
        benched = {bot for own in games.values() for bot in own.benched}
        blocks.append(
            _marked(block_of(OVERALL, estimate, counts, bots, anchor=anchor), new, benched)
        )
    return Leaderboard(rating="batch", blocks=tuple(blocks), anchor=anchor)


def _marked(block: Block, provisional: Collection[str], benched: Collection[str]) -> Block:
    marks = dict.fromkeys(provisional, PROVISIONAL) | dict.fromkeys(benched, BENCHED)
    notes = [
        f"{meaning}: {listed(bots)}."
        for mark, meaning in _MEANINGS.items()
        if (bots := sorted(bot for bot in marks if marks[bot] == mark))
    ]
    # Versions that have not met may well be linked through replaced ones.
    unfounded = set(remarks.never_met(block.crosstable))
    return replace(
        block,
        rows=_benched_last(block.rows, benched),
        marks=dict(sorted(marks.items())),
        notes=(*notes, *block.notes),
        warnings=tuple(warning for warning in block.warnings if warning not in unfounded),
    )


def _benched_last(rows: Sequence[Row], benched: Collection[str]) -> tuple[Row, ...]:
    """A few forfeits hardly move a rating that hundreds of matches have made."""
    playing: list[Row] = []
    last: list[Row] = []
    for row in rows:
        if row.rank and row.bot in benched:
            last.append(row)
        elif row.rank and row.rank_best and row.rank_worst:
            up = sum(other.rank != row.rank for other in last)
            best, worst = max(1, row.rank_best - up), row.rank_worst - up
            playing.append(row._replace(rank=row.rank - up, rank_best=best, rank_worst=worst))
    for rank, row in enumerate(last, len(playing) + 1):
        playing.append(row._replace(rank=rank, rank_best=rank, rank_worst=rank))
    return (*playing, *(row for row in rows if not row.rank))
