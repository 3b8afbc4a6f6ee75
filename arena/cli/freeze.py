from pathlib import Path

import click

from arena.cli.console import show
from arena.contests.rulings import freeze


@click.command("freeze")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--undo", is_flag=True, help="Let runs take new and changed bots again.")
def command(folder: Path, undo: bool) -> None:
    """Keep the entrants and their versions as they are. Later runs ignore new and changed bots.

    Rulings and more rounds are still possible.
    """
    show("\n".join(freeze(folder, undo=undo)))
