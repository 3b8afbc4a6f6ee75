"""`arena duel`: is the first bot stronger?"""

from pathlib import Path
from typing import Any

import click

from arena.cli.formats import format_option, print_json
from arena.cli.options import playing_options


@click.command("duel", context_settings={"show_default": True})
@click.argument("game")
@click.argument("bots", nargs=2, metavar="BOT BOT")
@click.option("--elo0", default=0.0, help="The first bot's lead in Elo under H0 (no gain).")
@click.option("--elo1", default=20.0, help="Its lead under H1 (a gain). Smaller takes longer.")
@click.option("--alpha", default=0.05, help="The chance of accepting H1 when H0 is true.")
@click.option("--beta", default=0.05, help="The chance of accepting H0 when H1 is true.")
@click.option(
    "--max-matches",
    type=click.IntRange(2, 2_000_000),
    default=10_000,
    metavar="N",
    help="Give up after this many matches.",
)
@click.option(
    "--parameter",
    "parameters",
    multiple=True,
    metavar="NAME=VALUE",
    help="A number for the first bot's turn.parameters. Repeatable.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Keep the matches here, to look at or to resume.",
)
@playing_options
@click.option("--fresh", is_flag=True, help="Move the matches in DIR aside, and start anew.")
@format_option
def command(game: str, bots: tuple[str, str], form: str, **flags: Any) -> None:
    """Find out whether the first bot is stronger than the second.

    They play pairs of matches with the seats swapped, until a sequential test (SPRT) decides.

    A BOT is a built-in (random, greedy, search, level1 to level10), a .py file, a folder or zip
    with a bot.toml, the word remote, or a quoted command. Write NAME=BOT to name it.
    """
    from arena.api.contests import run_duel
    from arena.cli.console import show
    from arena.cli.progress import reporting

    with reporting() as (on_event, stop):
        verdict = run_duel(game, *bots, on_event=on_event, stop=stop, **flags)
    print_json(verdict) if form == "json" else show(verdict.text)
    raise SystemExit({"interrupted": 130, "unfit": 1}.get(verdict.ending, 0))
