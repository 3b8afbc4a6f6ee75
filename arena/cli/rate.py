"""`arena rate`: standings for results from anywhere."""

from typing import BinaryIO

import click

from arena.cli.console import warn
from arena.cli.leaderboard_output import options, show
from arena.cli.progress import reporting
from arena.rating import Method
from arena.rating.reading import read_results
from arena.results.leaderboard import check_anchor


@click.command("rate")
@click.argument("file", type=click.File("rb"))
@options
def command(
    file: BinaryIO,
    game: str | None,
    rating: Method | None,
    anchor: str | None,
    form: str,
    crosstable: bool,
    chances: bool,
) -> None:
    """Rate the results in FILE (- for standard input).

    FILE holds records as `arena export` prints them, or a table in which player1 moved first:

    \b
        player1,player2,result
        alice,bob,1-0
        bob,carol,1/2-1/2
    """
    with reporting(winds_down=False) as (on_event, _):
        found = read_results(file, getattr(file, "name", "<stdin>"), on_event)
        for warning in found.warnings:
            warn(warning)
        check_anchor(anchor, {bot for tally in found.tallies for bot in tally.result.bots})

        from arena.results.leaderboard.standings import standings

        leaderboard = standings(
            found.tallies, found.results, rating=rating or "batch", anchor=anchor, on_event=on_event
        )
    show(leaderboard, game, form, crosstable, chances)
