"""Turns results into a leaderboard."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from arena.leaderboard import remarks
from arena.leaderboard.board import DECIMALS, Block, Leaderboard, Row
from arena.leaderboard.counts import Counts
from arena.model.results import Result, Tally
from arena.rating import OVERALL, Method
from arena.rating.estimate import Estimate

Bracket = Mapping[str, int]
"""Each bot's rank in a knockout."""

_BY_BRACKET = "Ranks follow the knockout bracket, not mu."
_BY_BRACKETS = "Ranks follow the sum of each bot's ranks in the knockout brackets, not mu."


def standings(
    tallies: Iterable[Tally],
    results: Iterable[Result] = (),
    *,
    rating: Method = "batch",
    games: Sequence[str] = (),
    entrants: Iterable[str] = (),
    brackets: Mapping[str, Bracket] | None = None,
) -> Leaderboard:
    """The leaderboard of these matches. Only online ratings read `results`, the same in order.

    `games` and `entrants` are listed even if they have no matches.
    """
    tallies = sorted(tallies)
    brackets = brackets or {}
    games = list(dict.fromkeys([*games, *(tally.result.game for tally in tallies)]))
    bots = sorted({*entrants, *(bot for tally in tallies for bot in tally.result.bots)})
    results = list(results) if rating == "online" else []

    blocks, estimates = [], []
    for game in games:
        played = [tally for tally in tallies if tally.result.game == game]
        if not played:
            estimate = Estimate.unknown(bots)
        elif rating == "online":
            estimate = Estimate.online(bots, played, [r for r in results if r.game == game])
        else:
            estimate = Estimate.batch(bots, played)
        blocks.append(_block(game, estimate, Counts(played), brackets.get(game)))
        if played:
            estimates.append(estimate)
    if len(games) > 1:
        estimate = Estimate.overall(estimates or [Estimate.unknown(bots)])
        overall = _block(OVERALL, estimate, Counts(tallies), _summed(brackets.values()))
        gaps = remarks.missed_games([block.rows for block in blocks if block.matches])
        warnings = *overall.warnings, *remarks.warned_games(blocks)
        blocks.append(replace(overall, notes=(*overall.notes, *gaps), warnings=warnings))
    return Leaderboard(rating=rating, blocks=tuple(blocks))


def _block(game: str, estimate: Estimate, counts: Counts, bracket: Bracket | None) -> Block:
    rows = _rows(game, estimate, counts, bracket)
    order = [row.bot for row in rows]
    crosstable = counts.crosstable(order)
    chances = _chances(estimate, order)
    seat_scores = counts.seat_scores() if game != OVERALL else ()

    notes = [*remarks.not_played(rows), *remarks.close_neighbours(rows, chances)]
    if bracket:
        notes.insert(0, _BY_BRACKETS if game == OVERALL else _BY_BRACKET)
    warnings = [*remarks.never_met(crosstable), *remarks.repeats(game, counts), *estimate.warnings]
    return Block(
        game=game,
        rows=rows,
        matches=counts.matches,
        distinct=counts.distinct,
        crosstable=crosstable,
        chances=chances,
        draw_rate=counts.draw_rate(),
        seat_scores=seat_scores,
        seat_edges=tuple(map(_rounded, estimate.edges)) if seat_scores else (),
        notes=tuple(notes),
        warnings=tuple(warnings),
    )


def _rows(
    game: str, estimate: Estimate, counts: Counts, bracket: Bracket | None
) -> tuple[Row, ...]:
    evidence = estimate.evidence
    mus = [_rounded(mu) for mu in estimate.mu]
    if bracket:
        last = max(bracket.values()) + 1
        ranks = _ranks([bracket.get(bot, last) for bot in evidence.bots])
    else:
        ranks = _ranks([-mu for mu in mus])
    rows = []
    for bot, rank, mu, sigma, (best, worst) in zip(
        evidence.bots, ranks, mus, evidence.sigma, evidence.rank_ranges(), strict=True
    ):
        record = counts.bots[bot]
        row = Row(
            game=game,
            rank=rank,
            bot=bot,
            mu=mu,
            sigma=_rounded(sigma),
            # A bracket or repeats can put a bot where the distinct matches alone would not.
            rank_best=min(best, rank),
            rank_worst=max(worst, rank),
            matches=record.matches,
            distinct=record.distinct,
            wins=record.wins,
            draws=record.draws,
            losses=record.losses,
            forfeits=record.forfeits,
            points=_rounded(record.points),
        )
        rows.append(row)
    return tuple(sorted(rows, key=lambda row: (row.rank, -row.mu, row.bot)))


def _ranks(keys: Sequence[float]) -> list[int]:
    """For each key, 1 plus the number of smaller ones."""
    ordered = sorted(keys)
    return [1 + bisect_left(ordered, key) for key in keys]


def _chances(estimate: Estimate, order: list[str]) -> dict[str, dict[str, float]]:
    places = {bot: place for place, bot in enumerate(estimate.evidence.bots)}
    chances = estimate.evidence.chances().round(6).tolist()
    return {a: {b: chances[places[a]][places[b]] for b in order if b != a} for a in order}


def _summed(brackets: Iterable[Bracket]) -> Bracket:
    total: Counter[str] = Counter()
    for bracket in brackets:
        total.update(bracket)
    return total


def _rounded(number: float) -> float:
    return round(float(number), DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0
