"""A duel in words: its live line, its warnings and its verdict."""

import math
import shlex
from collections.abc import Iterator

from arena.contests.duel.elo import Elo
from arena.contests.duel.score import Duel, Ending
from arena.model.text import counted


def elo_text(elo: Elo) -> str:
    if math.isfinite(elo.error):
        return f"Elo {round(elo.estimate):+} ± {elo.error:.0f}"
    # One bound alone says something only if it tells which bot is ahead.
    if elo.low > 0:
        return f"Elo above {round(elo.low):+}"
    if elo.high < 0:
        return f"Elo below {round(elo.high):+}"
    return "Elo unknown"


def not_for_two(game: str, seats: int, specs: tuple[str, str]) -> str:
    """Why there is no duel in this game, and the tournament that answers the same question."""
    bots = [*specs, *["greedy"] * (seats - 2)]
    flags = [word for bot in bots for word in ("--bot", bot)]
    run = shlex.join(["arena", "run", "--game", game, *flags, "--rounds", "50"])
    return (
        f"a duel needs a game of two seats, and {game} has {seats}, so the result would depend on "
        f"who else plays. Choose that bot, and compare the two in the leaderboard of:\n  {run}"
    )


def plan(duel: Duel) -> str:
    first, second = duel.bots
    return (
        f"{duel.game}: does {first} lead {second} by {duel.sprt.elo0:g} Elo (H0) or by "
        f"{duel.sprt.elo1:g} (H1)? Playing at most {counted(2 * duel.most_pairs, 'match')}."
    )


def status(duel: Duel) -> str:
    losses, draws, wins = duel.results
    return (
        f"{elo_text(duel.elo)}, {counted(duel.matches, 'match')} (+{wins} ={draws} -{losses}), "
        f"LLR {duel.llr:z.2f} [{duel.sprt.lower:.2f}, {duel.sprt.upper:.2f}]"
    )


def verdict(duel: Duel) -> str:
    """One line. A duel that has no ending was interrupted."""
    return f"{finding(duel)}: {status(duel)}"


def finding(duel: Duel) -> str:
    first, second = duel.bots
    elo0, elo1 = duel.sprt.elo0, duel.sprt.elo1
    if duel.ending is Ending.H1:
        if duel.stronger:
            return f"{first} is stronger than {second} (H1 accepted)"
        return f"{first} is not {-elo0:g} Elo weaker than {second} (H1 accepted)"
    if duel.ending is Ending.H0:
        if duel.stronger:
            return f"{first} is weaker than {second} (H0 accepted)"
        return f"{first} is not stronger than {second} by {elo1:g} Elo (H0 accepted)"
    cause = {
        Ending.CAP: "at the cap on matches",
        Ending.REPEATS: "as the bots keep repeating the same matches",
        Ending.UNFIT: "as a bot can't play",
        None: "when stopped",
    }
    return f"Inconclusive {cause[duel.ending]}"


def warnings(duel: Duel, has_opening: bool, opening: int, book: bool = False) -> Iterator[str]:
    for bot, (match, forfeit) in duel.first_forfeit.items():
        yield (
            f"{bot} forfeited {counted(duel.forfeits[bot], 'match')}, counted as lost; "
            f"the first was {match} ({forfeit.reason}): {forfeit.detail}"
        )
    if duel.distinct < 0.9 * duel.matches:
        cure = "this game has no opening, so let the bots vary their play"
        if book:
            cure = "add openings to the book"
        elif has_opening:
            cure = f"vary them with --opening {opening + 4}"
        yield (
            f"only {duel.distinct:,} of {duel.matches:,} matches differ, and repeats add no "
            f"certainty; {cure}"
        )
