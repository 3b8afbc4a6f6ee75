"""A leaderboard as plain data, ready to be printed, saved or drawn."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from arena.model.errors import InputError
from arena.rating import Method
from arena.results.leaderboard.bracket import Round
from arena.results.leaderboard.swiss import SwissScore
from referee.options import suggest

DECIMALS = 3
"""Ratings are rounded to this many, and bots that are then equal share a rank."""


class Row(NamedTuple):
    """One bot's standing. The fields are the CSV's columns."""

    game: str
    rank: int | None
    """None for a bot with no matches, like `rank_best` and `rank_worst`."""
    bot: str
    mu: float
    sigma: float
    rank_best: int | None
    rank_worst: int | None
    matches: int
    distinct: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    points: float


class Score(NamedTuple):
    """How often one bot finished ahead of, level with and behind another."""

    wins: int
    draws: int
    losses: int

    @property
    def matches(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2


@dataclass(frozen=True, kw_only=True)
class Block:
    """The standings in one game, or overall."""

    game: str
    rows: tuple[Row, ...]
    """Best first."""
    matches: int
    distinct: int
    crosstable: dict[str, dict[str, Score]]
    """`crosstable[a][b]` is a's score against b; absent if they never met."""
    chances: Mapping[str, Mapping[str, float]]
    """`chances[a][b]` is the chance that a is stronger than b, for two bots with matches."""
    settled: float
    """The share of the pairs of those bots whose order is sure."""
    draw_rate: float | None
    """The share of drawn matches among those without a forfeit; None if there are none."""
    seat_scores: tuple[float, ...]
    """By seat, its mean points in those matches. Empty overall, or if there are none."""
    seat_edges: tuple[float, ...]
    """By seat, what it is worth in mu over the others. Empty like `seat_scores`, and online."""
    notes: tuple[str, ...]
    """Sentences that help to read the rows."""
    warnings: tuple[str, ...]
    """Sentences that say why the rows may mislead."""
    bracket: tuple[Round, ...] = ()
    """In one game of a knockout."""
    swiss: dict[str, SwissScore] = field(default_factory=dict)
    """By bot, in one game of a Swiss."""
    marks: dict[str, str] = field(default_factory=dict)
    """By bot, a word that qualifies its rank, such as `provisional` or `benched`."""


@dataclass(frozen=True, kw_only=True)
class Leaderboard:
    """A block for each game, followed by `overall` when there are several."""

    rating: Method
    blocks: tuple[Block, ...]
    anchor: str | None = None
    """The bot that ratings are measured from, in place of the field's mean."""

    def only(self, game: str) -> "Leaderboard":
        """This leaderboard cut down to one block."""
        blocks = tuple(block for block in self.blocks if block.game == game)
        if not blocks:
            games = [block.game for block in self.blocks]
            raise InputError(f"there are no standings for {game!r}; {suggest(game, games)}")
        return replace(self, blocks=blocks)


def check_anchor(anchor: str | None, bots: Collection[str]) -> None:
    if anchor is not None and anchor not in bots:
        raise InputError(
            f"the anchor {anchor!r} is not a bot here; {suggest(anchor, sorted(bots))}"
        )
