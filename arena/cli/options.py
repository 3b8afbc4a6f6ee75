"""The options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path

import click

_Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def together(*options: _Decorator) -> _Decorator:
    return lambda command: reduce(lambda made, option: option(made), reversed(options), command)


def _named_games(_: click.Context, __: click.Parameter, games: tuple[str, ...]) -> tuple[str, ...]:
    """Their ids. Each that is a file is run."""
    if not games:
        return ()
    from arena.config.games import game_named

    return tuple(map(game_named, games))


sandbox_option = click.option(
    "--sandbox/--no-sandbox",
    default=None,
    help="Confine every bot, or none. By default only a stranger's bot is confined: a hand-in, "
    "an upload, an archive, or a bot in an inbox or a results folder.",
)
game_option = click.option(
    "--option", multiple=True, metavar="KEY=VALUE", help="A game's option. Repeatable."
)
time_option = click.option(
    "--time", metavar="CONTROL", help='"10s+0.1s" (the default), "1s/move" or "none".'
)
playing_options = together(
    time_option,
    click.option(
        "--time-for", multiple=True, metavar="NAME=TIME", help="One bot's own clock. Repeatable."
    ),
    click.option("--clock", metavar="KIND", help="What --time measures: wall (default) or cpu."),
    click.option("--seed", type=int, help="Makes a run repeatable. Omit it in a contest."),
    click.option("--opening", type=int, help="Decisions played at random at a match's start."),
    click.option("--book", type=click.Path(), metavar="FILE", help="Openings, one a line."),
    game_option,
    click.option("--workers", type=int, help="Referee processes. The default is one a core."),
    click.option("--parallel", type=int, help="Matches that one bot process plays at once."),
    click.option("--listen", metavar="HOST:PORT", help="Where remote bots dial in."),
    sandbox_option,
)
file_options = together(
    click.argument("file", required=False, type=click.Path(path_type=Path)),
    click.option(
        "--out",
        type=click.Path(path_type=Path),
        default="results",
        show_default=True,
        metavar="DIR",
        help="Where the results are kept.",
    ),
    click.option(
        "--game",
        "games",
        multiple=True,
        metavar="GAME",
        help="An id, or a game's file. Repeatable.",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
)
trial_options = together(
    click.option(
        "--game",
        "games",
        metavar="GAME",
        multiple=True,
        callback=_named_games,
        help="Try only this game, or this game's file; repeatable. The default is all that the "
        "bot claims.",
    ),
    sandbox_option,
)
address_options = together(
    click.option("--host", default="127.0.0.1", show_default=True, help="Where to listen."),
    click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=8000,
        show_default=True,
        help="With 0, any free port.",
    ),
    click.option(
        "--allow-host",
        "names",
        multiple=True,
        metavar="NAME",
        help="Another host name that visitors use, as behind a proxy. Repeatable.",
    ),
)


game_file_option = click.option(
    "--game",
    multiple=True,
    metavar="FILE",
    expose_value=False,
    callback=_named_games,
    help="Load the rules from this game's file. It is never loaded unless you name it. Repeatable.",
)
