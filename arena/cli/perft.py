"""`arena perft`."""

import click

from arena.authoring.perft import perft
from arena.cli.options import game_option
from arena.config.games import with_option_flags
from arena.model.errors import InputError
from referee.options import OptionError
from referee.registry import UnknownGame, load_game


@click.command()
@click.argument("game_id", metavar="GAME")
@click.argument("depth", type=click.IntRange(1, 100))
@click.option(
    "--start", metavar="ACTIONS", default="", help="Play these first, with spaces between."
)
@game_option
def command(game_id: str, depth: int, start: str, option: tuple[str, ...]) -> None:
    """Count the ways to play the next DEPTH decisions, to test your own copy of the rules.

    It prints the count that follows each first action, and then the total.
    """
    try:
        game = load_game(game_id, with_option_flags({}, option, [game_id]).get(game_id))
    except (UnknownGame, OptionError) as error:
        raise InputError(str(error)) from None
    total = 0
    for action, count in perft(game, depth, start.split()):
        click.echo(f"{action} {count}")
        total += count
    click.echo(f"total {total}")
