"""`arena perft`."""

import click

from arena.authoring.perft import perft
from arena.cli.options import game_option
from arena.config.games import game_named, with_option_flags
from referee.registry import load_game


@click.command()
@click.argument("game_id", metavar="GAME")
@click.argument("depth", type=click.IntRange(1, 100))
@click.option(
    "--start", metavar="ACTIONS", default="", help="Play these first, with spaces between."
)
@game_option
def command(game_id: str, depth: int, start: str, option: tuple[str, ...]) -> None:
    """Count the ways to play the next DEPTH decisions, to test your own copy of the rules.

    It prints the count that follows each first action, and then the total. A draw of chance
    counts as a decision. GAME is an id, or a game's file.
    """
    game_id = game_named(game_id)
    game = load_game(game_id, with_option_flags({}, option, [game_id]).get(game_id))
    total = 0
    for action, count in perft(game, depth, start.split()):
        click.echo(f"{action} {count}")
        total += count
    click.echo(f"total {total}")
