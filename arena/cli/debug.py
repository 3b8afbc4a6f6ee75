"""`arena debug`: why did the bot play that?"""

from pathlib import Path

import click

from arena.cli.options import game_file_option, sandbox_option


@click.command("debug")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("match")
@click.argument("bot")
@click.option(
    "--seat",
    type=int,
    metavar="N",
    help="The seat to play, from 0. The default is the seat that had BOT's name.",
)
@click.option("--move", type=int, metavar="N", help="Ask only for the decision after N actions.")
@click.option(
    "--time",
    metavar="CONTROL",
    help="The clock that the bot is told. The default is none. With --move, it is the clock "
    "that the seat had.",
)
@game_file_option
@sandbox_option
def command(
    folder: Path,
    match: str,
    bot: str,
    seat: int | None,
    move: int | None,
    time: str | None,
    sandbox: bool | None,
) -> None:
    """Feed one seat of a recorded match to a bot, and say where it now plays differently.

    The bot gets the same seed and prompts. The match follows the record whatever the bot answers.
    The exit status is 0 unless the bot's process fails.

    A debugger works, because the bot has this terminal and never runs out of time. A bot in the
    sandbox can't read the keyboard.

    MATCH is an id from `arena show DIR`, or the start of one. A BOT is a built-in (random,
    greedy, search, level1 to level10), a .py file, a folder or zip with a bot.toml, or a quoted
    command.
    """
    from arena.authoring.debug.question import question_for
    from arena.authoring.debug.run import debug
    from arena.cli.console import say, show
    from arena.config import entrant_from_spec

    entrant = entrant_from_spec(bot, sandbox)
    question = question_for(folder, match, entrant.name, seat, move, time)
    debug(question, entrant, show, lambda event: say(event.text))
