"""Turns results into a leaderboard."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import comb, inf

import numpy as np
from numpy.typing import NDArray

from arena.model.events import Listener, Progress
from arena.model.results import Result, Tally
from arena.model.text import counted
from arena.rating import OVERALL, SIGMA, SURE, Method
from arena.rating.estimate import Estimate
from arena.results.leaderboard import remarks
from arena.results.leaderboard.board import DECIMALS, Block, Leaderboard, Row
from arena.results.leaderboard.chances import Chances
from arena.results.leaderboard.counts import Counts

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
    anchor: str | None = None,
    baselines: Collection[str] = (),
    fitted: Mapping[str, Estimate] | None = None,
    on_event: Listener = lambda event: None,
) -> Leaderboard:
    """The leaderboard of these matches. Only online ratings read `results`, the same in order.

    `games` and `entrants` are listed even if they have no matches. `fitted` has each game's
    ratings if they are made already, and on one scale. `baselines` are rated, but take no rank.
    """
    tallies, entrants, brackets = sorted(tallies), set(entrants), brackets or {}
    by_game: dict[str, list[Tally]] = {game: [] for game in games}
    for tally in tallies:
        by_game.setdefault(tally.result.game, []).append(tally)
    in_order = defaultdict(list)
    for result in results if rating == "online" else ():
        in_order[result.game].append(result)

    blocks, estimates = [], []
    block_of = partial(
        _block, entrants=entrants, anchor=anchor, baselines=baselines, is_one_scale=bool(fitted)
    )
    for number, (game, played) in enumerate(by_game.items()):
        text = f"Rating {game}: {counted(sum(tally.matches for tally in played), 'match')}"
        on_step = partial(on_event, Progress(text, number, len(by_game)))
        if fitted:
            estimate = fitted[game]
        elif not played:
            estimate = Estimate.empty()
        elif rating == "online":
            estimate = Estimate.online(played, in_order[game], on_step)
        else:
            estimate = Estimate.batch(played, on_step)
        blocks.append(block_of(game, estimate, Counts(played), brackets.get(game)))
        if played:
            estimates.append(estimate)
    if len(blocks) > 1:
        estimate, bracket = Estimate.overall(estimates), _summed(brackets.values())
        overall = block_of(OVERALL, estimate, Counts(tallies), bracket)
        notes = *overall.notes, *remarks.missed_games(overall, blocks)
        warnings = *overall.warnings, *remarks.warned_games(blocks)
        blocks.append(replace(overall, notes=notes, warnings=warnings))
    return Leaderboard(rating=rating, blocks=tuple(blocks), anchor=anchor)


def _block(
    game: str,
    estimate: Estimate,
    counts: Counts,
    bracket: Bracket | None,
    entrants: Iterable[str],
    anchor: str | None,
    baselines: Collection[str],
    is_one_scale: bool,
) -> Block:
    """Ranks the bots of `estimate`, and lists the other `entrants` below them."""
    notes, warnings = [], []
    if bracket:
        notes.append(_BY_BRACKETS if game == OVERALL else _BY_BRACKET)
    if anchor is not None and anchor in estimate.evidence.bots:
        estimate = estimate.anchored(anchor)
        notes.append(remarks.measured_from(anchor))
    elif anchor is not None and counts.matches:
        warnings.append(remarks.idle_anchor(anchor))

    rated, matrix = estimate.evidence.bots, estimate.evidence.chances()
    rows = _rows(game, estimate, matrix > SURE, counts, entrants, bracket, baselines)
    order = [row.bot for row in rows]
    crosstable = counts.crosstable(order)
    chances = Chances(matrix, rated, list(filter(set(rated).__contains__, order)))
    seat_scores = counts.seat_scores() if game != OVERALL else ()
    notes += [*remarks.not_played(rows), *remarks.close_neighbours(rows, chances)]
    notes += [remarks.MANY_SEATS] if counts.most_seats > 2 else []
    warnings += () if is_one_scale else remarks.never_met(crosstable)
    warnings += [*remarks.repeats(game, counts), *estimate.warnings]
    return Block(
        game=game,
        rows=rows,
        matches=counts.matches,
        distinct=counts.distinct,
        crosstable=crosstable,
        chances=chances,
        settled=round(int((matrix > SURE).sum()) / max(1, comb(len(rated), 2)), 6),
        draw_rate=counts.draw_rate(),
        seat_scores=seat_scores,
        seat_edges=tuple(map(_rounded, estimate.edges)) if seat_scores else (),
        notes=tuple(notes),
        warnings=tuple(warnings),
    )


def _rows(
    game: str,
    estimate: Estimate,
    surely_stronger: NDArray[np.bool_],
    counts: Counts,
    entrants: Iterable[str],
    bracket: Bracket | None,
    baselines: Collection[str],
) -> tuple[Row, ...]:
    rated = estimate.evidence.bots
    bots = [*rated, *set(entrants).difference(rated)]
    idle = len(bots) - len(rated)
    mus = [*map(_rounded, estimate.mu), *[_rounded(estimate.average)] * idle]
    sigmas = [*estimate.evidence.sigma, *[SIGMA] * idle]
    keys: list[float] = [-mu for mu in mus[: len(rated)]]
    if bracket:
        # A bot can hold a place in a bracket with no match, through a bye or a walkover.
        last = max(bracket.values()) + 1
        keys = [bracket.get(bot, last) for bot in bots]
    ranks = _ranks({place: key for place, key in enumerate(keys) if bots[place] not in baselines})
    is_ranked = np.array([bot not in baselines for bot in rated], dtype=bool)
    best = [*(1 + surely_stronger[is_ranked].sum(axis=0)).tolist(), *[1] * idle]
    worst = [
        *(len(ranks) - surely_stronger[:, is_ranked].sum(axis=1)).tolist(),
        *[len(ranks)] * idle,
    ]

    rows = []
    for place, bot in enumerate(bots):
        rank, record = ranks.get(place), counts.bots[bot]
        row = Row(
            game=game,
            rank=rank,
            bot=bot,
            mu=mus[place],
            sigma=_rounded(sigmas[place]),
            # A bracket or repeats can put a bot where the distinct matches alone would not.
            rank_best=rank and min(best[place], rank),
            rank_worst=rank and max(worst[place], rank),
            matches=record.matches,
            distinct=record.distinct,
            wins=record.wins,
            draws=record.draws,
            losses=record.losses,
            forfeits=record.forfeits,
            points=_rounded(record.points),
        )
        rows.append(row)
    return tuple(sorted(rows, key=lambda row: (row.rank or inf, -row.mu, row.bot)))


def _ranks(keys: Mapping[int, float]) -> dict[int, int]:
    """For each key, 1 plus the number of smaller ones."""
    ordered = sorted(keys.values())
    return {place: 1 + bisect_left(ordered, key) for place, key in keys.items()}


def _summed(brackets: Iterable[Bracket]) -> Bracket:
    total: Counter[str] = Counter()
    for bracket in brackets:
        total.update(bracket)
    return total


def _rounded(number: float) -> float:
    return round(float(number), DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0
