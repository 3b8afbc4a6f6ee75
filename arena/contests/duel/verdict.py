"""How a duel ended, as plain data."""

from dataclasses import dataclass, field

from arena.contests.duel import words
from arena.contests.duel.score import Duel, Ending


@dataclass(frozen=True)
class Verdict:
    stronger: bool | None
    """True if H1 was accepted, False if H0 was, and None if the duel was inconclusive."""
    elo: float
    """The first bot's lead. It is infinite if one bot won every match."""
    elo_interval: tuple[float, float]
    """The 95% interval of `elo`."""
    matches: int
    reused: int
    """How many of the matches were already stored."""
    seed: int
    wins: int
    draws: int
    losses: int
    ending: str
    """h0, h1, cap, repeats, unfit or interrupted."""
    text: str = field(repr=False)
    """The line that `arena duel` prints."""


def verdict_of(duel: Duel, reused: int, seed: int) -> Verdict:
    stronger = duel.ending is Ending.H1 if duel.ending in (Ending.H0, Ending.H1) else None
    ending = duel.ending.name.lower() if duel.ending else "interrupted"
    (elo, low, high), (losses, draws, wins) = duel.elo, duel.results
    text = words.verdict(duel)
    return Verdict(
        stronger, elo, (low, high), duel.matches, reused, seed, wins, draws, losses, ending, text
    )
