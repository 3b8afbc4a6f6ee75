"""`arena leaderboard`: a tournament's standings."""

from dataclasses import asdict
from pathlib import Path

import click

from arena.cli.console import say
from arena.cli.leaderboard_output import options, show
from arena.cli.progress import reporting
from arena.contests.status import status_of
from arena.rating import Method
from arena.results.leaderboard import leaderboard_of
from arena.results.store import ORGANISER, PUBLIC, Store


@click.command("leaderboard")
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), default="results")
@options
def command(
    folder: Path,
    game: str | None,
    rating: Method | None,
    anchor: str | None,
    form: str,
    crosstable: bool,
    chances: bool,
) -> None:
    """Print the standings of the tournament in DIR (default: results), finished or not.

    mu is a bot's estimated skill, and sigma is the uncertainty of that estimate. range gives
    the ranks that the bot may deserve.
    """
    audience = ORGANISER if form == "table" else PUBLIC  # the others are files, to be passed on
    with Store.open(folder, audience) as store, reporting(winds_down=False) as (on_event, _):
        leaderboard = leaderboard_of(store, rating, anchor, on_event)
        tournament, status = store.tournament, status_of(store, leaderboard)
    show(leaderboard, game, form, crosstable, chances, status=asdict(status))
    if form == "table":
        if status.state:
            say(status.text)
        say(tournament.seed_in_words)
