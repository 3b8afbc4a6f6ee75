from pathlib import Path

import click

from arena.cli.console import show
from arena.contests.rulings import void


@click.command("void")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("matches", metavar="MATCH...", nargs=-1, required=True)
@click.option("--reason", required=True, help="Why. It is stored, and never published.")
def command(folder: Path, matches: tuple[str, ...], reason: str) -> None:
    """Set matches aside, to be replayed by the run that is going on, or by the next.

    A MATCH is an id from `arena show`, or the start of one.
    """
    show("\n".join(void(folder, matches, reason)))
