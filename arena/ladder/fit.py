"""A ladder's ratings. Only active versions are fitted, so replaced ones cost nothing.

A replaced version keeps the rating that it last had, and its matches are evidence about the active
versions that it met. Replaced versions of about one rating stand in the fit as one known player.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

from arena.ladder.rules import FORFEITS_TO_BENCH
from arena.ladder.store.ratings import Rating, RatingTable
from arena.model.results import Result, Tally
from arena.rating import MU
from arena.rating.estimate import Estimate
from arena.results.store import Store, StoredMatch

REPLACED = "\n"
"""Begins the name of a stand-in for replaced versions. No entrant's name can hold it."""

Player = tuple[str, str]
"""An entrant's name, and one of its versions."""


@dataclass(frozen=True)
class GameRatings:
    """How the active versions stand in one game. Each goes by its entrant's name."""

    estimate: Estimate
    """Of those that have a match."""
    tallies: list[Tally]
    benched: frozenset[str]
    matches: Counter[str] = field(default_factory=Counter)
    distinct: Counter[str] = field(default_factory=Counter)
    met: Counter[tuple[str, ...]] = field(default_factory=Counter)
    """By sorted pair, its matches."""
    met_distinct: Counter[tuple[str, ...]] = field(default_factory=Counter)


@dataclass(frozen=True)
class LadderRatings:
    versions: dict[str, str]
    """By entrant, its active version."""
    games: dict[str, GameRatings]


def rate_ladder(store: Store) -> LadderRatings:
    table, games = RatingTable(store), store.tournament.games
    played: dict[str, dict[int, StoredMatch]] = {game: {} for game in games}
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
    matches: Iterable[StoredMatch],
    benched: set[str],
) -> GameRatings:
    @cache
    def last_rating(player: Player) -> Rating:
        return table.rating(*player, game) or Rating(MU, 0, 0)

    def stand_in(player: Player) -> str:
        is_active = versions.get(player[0]) == player[1]
        return player[0] if is_active else f"{REPLACED}{round(last_rating(player).mu)}"

    meetings: defaultdict[frozenset[Player], list[StoredMatch]] = defaultdict(list)
    for match in matches:
        meetings[frozenset(zip(match.bots, match.versions, strict=True))].append(match)

    every, different = Counter[Result](), Counter[Result]()
    weights: defaultdict[Result, float] = defaultdict(float)
    for players, own in meetings.items():
        names = {player[0]: stand_in(player) for player in players}
        # A replaced version says only as much about a rival as its other matches said about it.
        played = (last_rating(p).matches for p in players if names[p[0]] != p[0])
        weight = min((1 - len(own) / (max(n, len(own)) + 1) for n in played), default=1)
        seen: set[bytes | None] = set()
        for match in own:
            bots = tuple([names[bot] for bot in match.bots])
            result = Result(game, bots, match.ranks, tuple(map(bool, match.reasons)))
            every[result] += 1
            weights[result] += weight
            different[result] += match.fingerprint is None or match.fingerprint not in seen
            seen.add(match.fingerprint)

    tallies = sorted(Tally(result, every[result], different[result]) for result in every)
    known = {bot: int(bot) for result in every for bot in result.bots if bot not in versions}

    def worth(result: Result, matches: int) -> float:
        # The fit takes one whole match out of a result at a time, so none may have less.
        return max(1, weights[result] * matches / every[result])

    # Not moved to a mean of 25, or an idle bot's rating would fall as the others improve.
    estimate = Estimate.batch(tallies, known=known, worth=worth) if tallies else Estimate.empty()
    ratings = GameRatings(estimate, tallies, frozenset(benched))
    for result, count, distinct in tallies:
        active = sorted([bot for bot in result.bots if bot in versions])
        for bot in active:
            ratings.matches[bot] += count
            ratings.distinct[bot] += distinct
        for pair in combinations(active, 2):
            ratings.met[pair] += count
            ratings.met_distinct[pair] += distinct
    return ratings
