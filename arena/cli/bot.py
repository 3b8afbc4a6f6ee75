import click

from arena.model.settings import BUILTINS


@click.command("bot")
@click.argument("name", type=click.Choice(BUILTINS))
def command(name: str) -> None:
    """Run a built-in bot as an ordinary client.

    It finds the referee in ARENA_ADDRESS and ARENA_TOKEN.
    """
    from arenabot import run
    from arenabot.builtin import builtin

    run(builtin(name))
