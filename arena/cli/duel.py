"""`arena duel`: is the first bot stronger?"""

from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click


@click.command("duel", context_settings={"show_default": True})
@click.argument("game")
@click.argument("bots", nargs=2, metavar="BOT BOT")
@click.option("--elo0", default=0.0, help="H0: the first bot leads by this much logistic Elo.")
@click.option("--elo1", default=20.0, help="H1: it leads by this much. Nearer to H0 takes longer.")
@click.option("--alpha", default=0.05, help="The chance of accepting H1 when H0 is true.")
@click.option("--beta", default=0.05, help="The chance of accepting H0 when H1 is true.")
@click.option(
    "--max-matches",
    type=click.IntRange(2, 2_000_000),
    default=10_000,
    metavar="N",
    help="Give up after this many.",
)
@click.option("--time", metavar="CONTROL", help='"10s+0.1s" (the default), "1s/move" or "none".')
@click.option("--opening", type=int, help="Decisions played at random at the start of a pair.")
@click.option("--seed", type=int, help="Makes the duel repeatable.")
@click.option("--workers", type=int, help="Referee processes. The default is one for each core.")
@click.option("--parallel", type=int, help="Matches that one bot process plays at once.")
@click.option("--listen", metavar="HOST:PORT", help="Where a remote bot dials in.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Keep the matches here, to look at or to resume.",
)
@click.option("--fresh", is_flag=True, help="Move the matches in DIR aside, and start anew.")
def command(
    game: str,
    bots: tuple[str, str],
    elo0: float,
    elo1: float,
    alpha: float,
    beta: float,
    max_matches: int,
    out: Path | None,
    fresh: bool,
    **flags: Any,
) -> None:
    """Find out whether the first bot is stronger than the second.

    They play pairs of matches with the seats swapped, until a sequential test (SPRT) decides.

    A BOT is a built-in (random, greedy, search), a .py file, a folder or zip with a bot.toml, the
    word remote, or a quoted command. NAME=BOT names it.
    """
    from arena.cli.console import show, warn
    from arena.config import load_settings
    from arena.contests.duel import words
    from arena.contests.duel.play import play_duel
    from arena.contests.duel.score import Duel, Ending
    from arena.contests.duel.sprt import Sprt
    from arena.model.errors import InputError
    from referee.registry import UnknownGame, game_box

    sprt = Sprt(elo0, elo1, alpha, beta)
    try:
        rules = game_box(game).rules
    except UnknownGame as error:
        raise InputError(str(error)) from None
    if rules.seats != 2:
        raise InputError(words.not_for_two(game, rules.seats, bots))
    settings = load_settings(None, games=[game], bots=bots, rounds=max_matches // 2, **flags)
    for warning in settings.warnings:
        warn(warning)

    first, second = (entrant.name for entrant in settings.entrants)
    duel = Duel(game, (first, second), sprt, settings.rounds)
    with nullcontext(out) if out else TemporaryDirectory(prefix="arena-duel-") as folder:
        play_duel(duel, settings, Path(folder), fresh=fresh)
    for warning in words.warnings(duel, rules.has_opening, settings.opening):
        warn(warning)
    show(words.verdict(duel))
    raise SystemExit({None: 130, Ending.UNFIT: 1}.get(duel.ending, 0))
