"""`arena rules`."""

import asyncio

import click

from arena.cli.options import game_file_option
from arena.model.errors import InputError


@click.command()
@click.option(
    "--listen",
    "address",
    metavar="ADDRESS",
    default="127.0.0.1:7071",
    show_default=True,
    help="HOST:PORT, with 0 for any free port, or unix:PATH.",
)
@game_file_option
def command(address: str) -> None:
    """Serve the games' rules, for a bot to look ahead with, until interrupted.

    It prints the address to put in ARENA_RULES_ADDRESS. It has no TLS and no tokens, so keep it
    to one machine. A bot that the arena launches gets its own with `rules = true` in bot.toml.
    """
    from arenabot.rules.server import serve_during

    host, _, port = address.rpartition(":")
    is_socket = address.startswith("unix:")
    if not is_socket and not (host and port.isdecimal() and len(port) <= 5 and int(port) < 2**16):
        raise InputError(f"--listen takes HOST:PORT or unix:PATH, not {address!r}")

    async def announce(bound: int) -> None:
        click.echo(address if is_socket else f"{host}:{bound}")
        await asyncio.Event().wait()

    serve_during(address, announce)
