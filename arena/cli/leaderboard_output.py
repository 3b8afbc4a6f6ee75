"""The options and the output that `arena leaderboard` and `arena rate` share."""

import sys
from typing import get_args

import click

from arena.cli.leaderboard_tables import print_leaderboard, print_warnings
from arena.cli.options import together
from arena.model.text import printable
from arena.rating import Method
from arena.results.leaderboard import Leaderboard, to_csv, to_json

options = together(
    click.option("--game", metavar="ID", help="Only this game, or `overall`."),
    click.option(
        "--rating",
        type=click.Choice(get_args(Method)),
        help="batch fits all matches at once; online takes them one by one, in order. "
        "The default is the tournament's own, or batch.",
    ),
    click.option("--anchor", metavar="NAME", help="Pin this bot at 25, and measure from it."),
    click.option(
        "--format",
        "form",
        type=click.Choice(["table", "csv", "json"]),
        default="table",
        show_default=True,
        help="json always includes the crosstable and the chances.",
    ),
    click.option("--crosstable", is_flag=True, help="Also print each bot's score against each."),
    click.option(
        "--chances", is_flag=True, help="Also print the chance that each is stronger than each."
    ),
)


def show(
    leaderboard: Leaderboard,
    game: str | None,
    form: str,
    crosstable: bool,
    chances: bool,
    **more: object,
) -> None:
    """`more` goes into the JSON alone."""
    if form == "csv" and (crosstable or chances):
        raise click.UsageError("CSV holds the standings only; use --format table or json.")
    if game is not None:
        leaderboard = leaderboard.only(game)
    if form == "table":
        print_leaderboard(leaderboard, crosstable=crosstable, chances=chances)
        return
    text = to_csv(leaderboard) if form == "csv" else to_json(leaderboard, **more)
    if sys.stdout.isatty():
        text = printable(text.replace("\r\n", "\n"))
    # As bytes, so that the file is UTF-8 whatever the locale.
    click.echo(text.encode(errors="backslashreplace"), nl=False)
    print_warnings(leaderboard)
