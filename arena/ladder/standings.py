"""A ladder's standings: a row for each entrant's active version, under the entrant's name."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from arena.ladder.fit import LadderRatings
from arena.ladder.rules import BENCHED, FORFEITS_TO_BENCH, PROVISIONAL, PROVISIONAL_MATCHES
from arena.model.text import listed
from arena.results.leaderboard.board import Block, Leaderboard, Row
from arena.results.leaderboard.standings import standings

_MEANINGS = {
    PROVISIONAL: f"Provisional, with fewer than {PROVISIONAL_MATCHES} matches in a game",
    BENCHED: f"Benched and ranked last, for failing {FORFEITS_TO_BENCH} matches in a row",
}


def ladder_leaderboard(ratings: LadderRatings, anchor: str | None = None) -> Leaderboard:
    games = ratings.games
    board = standings(
        (tally for own in games.values() for tally in own.tallies),
        games=list(games),
        entrants=ratings.versions,
        anchor=anchor,
        fitted={game: own.estimate for game, own in games.items()},
    )
    blocks = []
    for block in board.blocks:
        own = [games[block.game]] if block.game in games else games.values()
        new = [b for b in ratings.versions if any(g.matches[b] < PROVISIONAL_MATCHES for g in own)]
        blocks.append(_marked(block, new, {bot for game in own for bot in game.benched}))
    return replace(board, blocks=tuple(blocks))


def _marked(block: Block, provisional: Collection[str], benched: Collection[str]) -> Block:
    marks = dict.fromkeys(provisional, PROVISIONAL) | dict.fromkeys(benched, BENCHED)
    notes = [
        f"{meaning}: {listed(bots)}."
        for mark, meaning in _MEANINGS.items()
        if (bots := sorted(bot for bot in marks if marks[bot] == mark))
    ]
    return replace(
        block,
        rows=_benched_last(block.rows, benched),
        marks=dict(sorted(marks.items())),
        notes=(*notes, *block.notes),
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
