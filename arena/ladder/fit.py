"""A ladder's ratings. Only active versions are fitted, so replaced ones cost nothing.

A replaced version keeps the rating that it last had, and its matches are evidence about the active
versions that it met. Replaced versions of about one rating stand in the fit as one known player.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from arena.ladder.rules import FORFEITS_TO_BENCH
from arena.ladder.store.ratings import Rating, RatingTable, VersionsMatch
from arena.model.results import Result, Tally
from arena.rating import MU
from arena.rating.batch import fit_batch
from arena.rating.estimate import Estimate
from arena.rating.skills import Skills
from arena.results.store import Store

REPLACED = "\n"
"""Begins the name of a stand-in for replaced versions. No entrant's name can hold it."""

_KNOWN_SIGMA = 1e-3

Player = tuple[str, str]
"""An entrant's name, and one of its versions."""


@dataclass(frozen=True, kw_only=True)
class GameRatings:
    """How the active versions stand in one game. Each goes by its entrant's name."""

    estimate: Estimate
    """Of those that have a match."""
    tallies: list[Tally]
    matches: Counter[str]
    distinct: Counter[str]
    met: Counter[tuple[str, ...]]
    """By sorted pair, its matches."""
    met_distinct: Counter[tuple[str, ...]]
    benched: frozenset[str]


@dataclass(frozen=True)
class LadderRatings:
    versions: dict[str, str]
    """By entrant, its active version."""
    games: dict[str, GameRatings]


def rate_ladder(store: Store) -> LadderRatings:
    table, games = RatingTable(store), store.tournament.games
    played: dict[str, dict[int, VersionsMatch]] = {game: {} for game in games}
    benched: dict[str, set[str]] = {game: set() for game in games}
    active = table.active()
    for version in active:
        failed = {game: deque([False], FORFEITS_TO_BENCH) for game in games}
        for match in table.matches(version):
            if match.game not in games:
                continue  # the organiser has dropped it
            if match.rated:
                played[match.game][match.row] = match
            if match.row > version.last_active:
                reason = match.reasons[match.bots.index(version.name)]
                failed[match.game].append(reason not in (None, "resigned"))
        for game in games:
            if all(failed[game]):
                benched[game].add(version.name)
    versions = {version.name: version.version for version in active}
    return LadderRatings(
        versions, {g: _rate_game(table, g, versions, played[g].values(), benched[g]) for g in games}
    )


def _rate_game(
    table: RatingTable,
    game: str,
    versions: Mapping[str, str],
    matches: Iterable[VersionsMatch],
    benched: set[str],
) -> GameRatings:
    @cache
    def last_rating(player: Player) -> Rating:
        return table.rating(*player, game) or Rating(MU, 0, 0)

    def stand_in(player: Player) -> str:
        is_active = versions.get(player[0]) == player[1]
        return player[0] if is_active else f"{REPLACED}{round(last_rating(player).mu)}"

    meetings: defaultdict[frozenset[Player], list[VersionsMatch]] = defaultdict(list)
    for match in matches:
        meetings[frozenset(zip(match.bots, match.versions, strict=True))].append(match)

    every, different = Counter[Result](), Counter[Result]()
    weights: defaultdict[Result, float] = defaultdict(float)
    for players, own in meetings.items():
        names = {player[0]: stand_in(player) for player in players}
        # A replaced version says only as much about a rival as its other matches said about it.
        known = (last_rating(p).matches for p in players if names[p[0]] != p[0])
        weight = min((1 - len(own) / (max(n, len(own)) + 1) for n in known), default=1)
        seen: set[bytes | None] = set()
        for match in own:
            bots = tuple([names[bot] for bot in match.bots])
            result = Result(game, bots, match.ranks, tuple(map(bool, match.reasons)))
            every[result] += 1
            weights[result] += weight
            different[result] += match.fingerprint is None or match.fingerprint not in seen
            seen.add(match.fingerprint)

    tallies = sorted(Tally(result, every[result], different[result]) for result in every)
    matches_of, met = _by_bot_and_pair((t.result.bots, t.matches) for t in tallies)
    distinct, met_distinct = _by_bot_and_pair((t.result.bots, t.distinct) for t in tallies)
    return GameRatings(
        estimate=_estimate(sorted(matches_of), tallies, weights),
        tallies=tallies,
        matches=matches_of,
        distinct=distinct,
        met=met,
        met_distinct=met_distinct,
        benched=frozenset(benched),
    )


def _by_bot_and_pair(
    counts: Iterable[tuple[Sequence[str], int]],
) -> tuple[Counter[str], Counter[tuple[str, ...]]]:
    by_bot: Counter[str] = Counter()
    by_pair: Counter[tuple[str, ...]] = Counter()
    for bots, count in counts:
        active = sorted([bot for bot in bots if not bot.startswith(REPLACED)])
        for bot in active:
            by_bot[bot] += count
        for pair in combinations(active, 2):
            by_pair[pair] += count
    return by_bot, by_pair


def _estimate(bots: list[str], tallies: list[Tally], weights: Mapping[Result, float]) -> Estimate:
    """`weights` says how many matches each result's are worth."""
    if not tallies:
        return Estimate.empty()
    stand_ins = sorted({bot for result in weights for bot in result.bots} - set(bots))
    prior = Skills.unknown([*bots, *stand_ins])
    for place, stand_in in enumerate(stand_ins, len(bots)):
        prior.mean[place] = int(stand_in)
        prior.covariance[place, place] = _KNOWN_SIGMA**2
    # The fit takes one whole match out of a result at a time, so none may have less.
    fit = distinct = fit_batch({r: max(1, weights[r]) for r, _, _ in tallies}, prior=prior)
    if any(tally.distinct < tally.matches for tally in tallies):
        shares = {r: max(1, weights[r] * different / every) for r, every, different in tallies}
        distinct = fit_batch(shares, prior=prior)
    # Not moved to a mean of 25, or an idle bot's rating would fall as the others improve.
    evidence = distinct.skills.among(bots)
    spread = evidence.centred().covariance if len(bots) > 1 else evidence.covariance
    mu = np.array(fit.skills.mean[: len(bots)])
    return Estimate(mu, Skills(evidence.bots, evidence.mean, spread), fit.edges)
