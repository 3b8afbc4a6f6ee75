from pathlib import Path

import click

from arena.cli.console import show
from arena.contests.rulings import withdraw


@click.command("withdraw")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("bot")
@click.option("--reason", required=True, help="Why. It is stored, and never published.")
def command(folder: Path, bot: str, reason: str) -> None:
    """Set an entrant's matches aside, and schedule no more."""
    show("\n".join(withdraw(folder, bot, reason)))
