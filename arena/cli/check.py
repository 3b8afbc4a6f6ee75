"""`arena check`: will this bot get through a tournament?"""

import click

from arena.cli.formats import format_option, print_json
from arena.cli.options import trial_options


@click.command("check")
@click.argument("bot")
@click.option(
    "--contest",
    metavar="URL_OR_FILE",
    help="Check it as an upload to this ladder, or as a hand-in under this tournament file.",
)
@trial_options
@format_option
def command(
    bot: str, contest: str | None, games: tuple[str, ...], sandbox: bool | None, form: str
) -> None:
    """Build a bot, and try it as a tournament would.

    The bot must connect, play every seat of its games, play one match after another, keep to a
    tight clock, and exit when dismissed. The exit status is 1 if it fails any of these.

    A BOT is a built-in (random, greedy, search, level1 to level10), a .py file, a folder or zip
    with a bot.toml, or a quoted command.
    """
    from arena.check.examination import Terms
    from arena.check.run import check_bot
    from arena.cli.console import say, show
    from arena.config import entrant_from_spec

    tell = show if form == "text" else say
    if contest is None:
        report = check_bot(entrant_from_spec(bot, sandbox), games, tell, Terms())
    else:
        from arena.ladder.rehearsal import check_at_home

        report = check_at_home(bot, contest, games, sandbox, tell)
    if form == "json":
        print_json(report)
    raise SystemExit(0 if report.passed else 1)
