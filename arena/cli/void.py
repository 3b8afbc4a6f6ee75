from pathlib import Path

import click

from arena.cli.console import show
from arena.contests.rulings import void, void_bot


@click.command("void")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("matches", metavar="[MATCH]...", nargs=-1)
@click.option("--bot", metavar="NAME", help="Void all of this entrant's matches.")
@click.option("--forfeits", is_flag=True, help="With --bot, only those that it forfeited.")
@click.option("--reason", required=True, help="Why. It is stored, and never published.")
def command(
    folder: Path, matches: tuple[str, ...], bot: str | None, forfeits: bool, reason: str
) -> None:
    """Set matches aside. The current run replays them, or else the next one does.

    A MATCH is an id from `arena show`, or the start of one.
    """
    if bool(matches) == (bot is not None):
        raise click.UsageError("give either MATCH ids or --bot NAME")
    if forfeits and bot is None:
        raise click.UsageError("--forfeits needs --bot NAME")
    done = void(folder, matches, reason) if bot is None else void_bot(folder, bot, forfeits, reason)
    show("\n".join(done))
