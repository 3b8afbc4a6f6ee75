import sys
from pathlib import Path

import click

from arena.cli.options import game_file_option
from arena.model.errors import writing
from arena.results.export import position_lines
from arena.results.store import ORGANISER, PUBLIC, Store


@click.command("export")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--positions",
    is_flag=True,
    help="Print a line for each decision: what the seat saw, could play and did play.",
)
@click.option(
    "--private",
    is_flag=True,
    help="Add what only the organiser may see: the error texts and notes of strangers' bots.",
)
@game_file_option
def command(folder: Path, positions: bool, private: bool) -> None:
    """Print the match records that count, as JSON Lines, in schedule order."""
    with Store.open(folder, ORGANISER if private else PUBLIC) as store, writing("standard output"):
        lines = position_lines(store) if positions else store.exported()
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()
