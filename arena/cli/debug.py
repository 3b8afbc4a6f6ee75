"""`arena debug`: why did the bot play that?"""

from pathlib import Path

import click


@click.command("debug")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("match")
@click.argument("bot")
@click.option("--seat", type=int, required=True, metavar="N", help="The seat to play, from 0.")
def command(folder: Path, match: str, bot: str, seat: int) -> None:
    """Feed one seat of a recorded match to a bot, and say where it now plays differently.

    The bot gets the same seed and prompts, no clock, and this terminal, so a debugger works. It
    is not sandboxed. The match follows the record whatever the bot answers.

    MATCH is an id from `arena show DIR`, or the start of one. A BOT is a built-in (random,
    greedy, search), a .py file, a folder or zip with a bot.toml, or a quoted command.
    """
    from arena.cli.console import say, show
    from arena.config import entrant_from_spec
    from arena.tools.debug.run import debug

    debug(folder, match, entrant_from_spec(bot), seat, show, lambda event: say(event.text))
