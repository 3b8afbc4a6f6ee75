from pathlib import Path

import click

from arena.cli.console import show
from arena.contests.rulings import void


@click.command("void")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("match")
@click.option("--reason", required=True, help="Why. It is stored with the record.")
def command(folder: Path, match: str, reason: str) -> None:
    """Set a match aside, so that the next `arena run` replays it.

    MATCH is an id from `arena show`, or the start of one.
    """
    stored = void(folder, match, reason)
    bots = " v ".join(stored.bots)
    show(f"Match {stored.id} ({stored.game}, {bots}) is void. The next `arena run` replays it.")
