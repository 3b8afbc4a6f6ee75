"""The `arena` command. Each subcommand is imported only when it is run, to start quickly."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from arena.model.errors import ArenaError, InputError
from referee.errors import BrokenGame

# Each is the click command `command` in the module of the same name.
_COMMANDS = {
    "Run a tournament": {
        "init": "Write a tournament.toml that runs as it is.",
        "run": "Play a tournament, or resume one.",
        "void": "Set matches aside, to be replayed.",
        "withdraw": "Set an entrant's matches aside, and schedule no more.",
        "accept": "Choose the hand-in that plays for an entrant.",
        "restore": "Undo a void, a withdrawal or an accept.",
        "erase": "Remove a person's files, name and id for good.",
        "freeze": "Keep the entrants and their versions as they are.",
        "rulings": "List the rulings, with their reasons.",
        "backup": "Copy a results folder, even during a run.",
    },
    "Keep a ladder": {
        "ladder": "Run a contest that takes uploads at any time.",
        "invite": "Add entrants to a ladder, or renew their keys.",
        "submit": "Upload a bot to a ladder, and wait for the verdict.",
    },
    "See the results": {
        "leaderboard": "Print the standings.",
        "show": "List the matches, or print one move by move.",
        "serve": "Watch, replay and play in the browser.",
        "report": "Write the web pages as static files.",
        "grades": "Print CSV with a line for everybody in a course.",
        "feedback": "Write a folder of results and logs for each entrant.",
        "export": "Print the match records as JSON Lines.",
        "verify": "Replay a file of records and name the invalid ones.",
        "rate": "Rate results from anywhere.",
    },
    "Write a bot": {
        "games": "List the games, or print one's rules.",
        "new": "Write a starter bot.",
        "check": "Try a bot as a tournament would.",
        "pack": "Zip a bot with its dependencies, to hand in.",
        "duel": "Find out whether one bot is stronger than another.",
        "tune": "Find better values for a bot's parameters.",
        "analyse": "Find the moves that lost a match, or a bot's costliest.",
        "debug": "Feed a recorded match, or one decision of it, to a bot.",
        "rules": "Serve the rules, for a bot to look ahead with.",
        "perft": "Count the ways to play, to test your own rules.",
        "bot": "Run a built-in bot as an ordinary client.",
    },
}


class _Arena(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in _COMMANDS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"arena.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in _COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(11), text) for name, text in section.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # The reader has all that it wants, as with `| head`.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except (ArenaError, BrokenGame, OSError) as error:
            from arena.model.text import printable

            click.echo(f"Error: {printable(str(error))}", err=True)
            ctx.exit(2 if isinstance(error, InputError) else 1)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(130)


@click.group(cls=_Arena, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pyramid-arena")
def main() -> None:
    """A referee and tournament runner for bots that play Looney Pyramid games."""
    # Otherwise the collector walks all that is imported, again and again, and once more at the end.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a terminal that is not UTF-8
