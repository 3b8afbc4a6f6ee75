"""What a careful reader should know about some standings, in plain words."""

from collections.abc import Iterator, Mapping, Sequence

from arena.model.text import counted, listed
from arena.rating import MU, OVERALL, SURE
from arena.rating.groups import groups
from arena.results.leaderboard.board import Block, Row, Score
from arena.results.leaderboard.chances import Chances
from arena.results.leaderboard.counts import Counts
from referee.registry import UnknownGame, game_box

_MOST_GROUPS = 8

MANY_SEATS = (
    "With more than two seats, a win is first place alone, a draw is a shared first place, and "
    "any other place is a loss. Head to head, a draw is any shared place."
)


def percent(chance: float) -> str:
    """A chance as a whole percentage that never claims certainty."""
    if chance > 0.99:
        return ">99%"
    return "<1%" if chance < 0.01 else f"{chance:.0%}"


def close_neighbours(rows: Sequence[Row], chances: Chances) -> Iterator[str]:
    """A sentence for each run of neighbours whose order may be luck."""
    runs: list[list[Row]] = []
    for row in rows:
        if row.bot not in chances:
            continue
        if runs and 1 - SURE <= chances.of(runs[-1][-1].bot, row.bot) <= SURE:
            runs[-1].append(row)
        else:
            runs.append([row])
    for run in runs:
        first, last = run[0].bot, run[-1].bot
        if len(run) == 2:
            chance = f"the chance that {first} is stronger is {percent(chances.of(first, last))}"
            yield f"{first} and {last} can't be told apart: {chance}."
        elif len(run) > 2:
            yield f"From {first} down to {last}, neighbours can't be told apart."


def not_played(rows: Sequence[Row]) -> Iterator[str]:
    idle = [row.bot for row in rows if not row.matches]
    if len(idle) == len(rows):
        yield "No matches have been played yet."
    elif idle:
        yield f"No matches, and so no rating: {listed(idle)}."


def missed_games(overall: Block, games: Sequence[Block]) -> Iterator[str]:
    played = [game.chances for game in games if game.matches]
    if missing := sorted(bot for bot in overall.chances if any(bot not in g for g in played)):
        yield f"Counted as average in a game that they have not played: {listed(missing)}."


def measured_from(anchor: str) -> str:
    return f"Ratings are measured from {anchor}, which stands at {MU:g}."


def idle_anchor(anchor: str) -> str:
    return f"The anchor, {anchor}, has no matches here, so ratings are measured from the mean."


def warned_games(blocks: Sequence[Block]) -> Iterator[str]:
    if warned := [block.game for block in blocks if block.warnings]:
        yield f"These rest on standings that have warnings of their own: {listed(warned)}."


def never_met(crosstable: Mapping[str, Mapping[str, Score]]) -> Iterator[str]:
    apart = groups({bot: scores for bot, scores in crosstable.items() if scores})
    if len(apart) > 1:
        shown = "; ".join(listed(group) for group in apart[:_MOST_GROUPS])
        more = "; and others" if len(apart) > _MOST_GROUPS else ""
        yield (
            f"{len(apart):,} groups of bots never met, so ratings can be compared only "
            f"within a group: {shown}{more}."
        )


def repeats(game: str, counts: Counts) -> Iterator[str]:
    repeated = counts.matches - counts.distinct
    if not repeated or game == OVERALL:
        return
    if _has_opening(game):
        cure = "To vary the play, set `opening` in tournament.toml, for example to 4."
    else:
        cure = "`opening` does nothing in this game, so the bots must vary their own play."
    yield (
        f"{repeated:,} of {counted(counts.matches, 'match')} repeated another move for move. "
        f"Sigma and the rank ranges rest on the {counted(counts.distinct, 'distinct match')} "
        f"only. {cure}"
    )


def _has_opening(game: str) -> bool:
    try:
        return game_box(game).rules.has_opening
    except UnknownGame:
        return True
