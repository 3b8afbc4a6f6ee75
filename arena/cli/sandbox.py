"""The one option of every command that starts a bot."""

import click

sandbox_option = click.option(
    "--sandbox/--no-sandbox",
    default=None,
    help="Confine every bot, or none. By default only a stranger's bot is confined: a hand-in, "
    "an upload, an archive, or a bot in an inbox or a results folder.",
)
