"""`arena tune`: which values make this bot play best?"""

from pathlib import Path
from typing import Any

import click

from arena.cli.formats import format_option, print_json
from arena.cli.options import playing_options


@click.command("tune", context_settings={"show_default": True})
@click.argument("game")
@click.argument("bot")
@click.option(
    "--parameter",
    "parameters",
    multiple=True,
    required=True,
    metavar="NAME=START:LOW:HIGH",
    help="A number that the bot reads from turn.parameters, and its range. Repeatable.",
)
@click.option(
    "--matches",
    type=click.IntRange(2, 2_000_000),
    default=4000,
    metavar="N",
    help="How many matches to learn from. The final duel plays at most as many again.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Keep the matches and a plot here, to look at or to resume.",
)
@playing_options
@click.option("--fresh", is_flag=True, help="Move the matches in DIR aside, and start anew.")
@format_option
def command(game: str, bot: str, form: str, **flags: Any) -> None:
    """Find better values for a bot's parameters.

    The bot plays pairs of matches against itself, with slightly different values on each side
    (SPSA). A duel on fresh seeds then tests the tuned values against the starting ones.

    A BOT is a .py file, a folder or zip with a bot.toml, or a quoted command.
    """
    from arena.api.contests import tune
    from arena.authoring.tune.play import PLOT
    from arena.authoring.tune.plot import sparkline
    from arena.cli.console import say, show
    from arena.cli.progress import reporting
    from arena.config.parameters import read_ranges

    with reporting() as (on_event, stop):
        tuning = tune(game, bot, on_event=on_event, stop=stop, **flags)
    if form == "json":
        print_json(tuning)
    else:
        ranges = read_ranges(flags["parameters"])
        width = max(len(span.name) for span in ranges)
        for span in ranges:
            line, value = sparkline(span, tuning.course[span.name]), tuning.parameters[span.name]
            show(f"{span.name:{width}}  {line}  {span.start:.12g} -> {value:.12g}")
        if tuning.duel:
            advice = "Use the tuned values." if tuning.stronger else "No gain has been shown."
            show(f"\n{tuning.duel.text}\n{advice}")
    if out := flags["out"]:
        say(f"Plot: {out / PLOT}")
    ending = tuning.duel.ending if tuning.duel else "interrupted"
    if ending == "interrupted":
        again = "Run the same command again, without --fresh, to go on."
        say(f"Interrupted. {again if out else 'With --out, a tuning can be resumed.'}")
    raise SystemExit({"interrupted": 130, "unfit": 1}.get(ending, 0))
