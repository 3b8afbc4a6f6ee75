"""`arena games`."""

import json
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path

import click
from rich.markdown import Markdown

from arena.cli.console import out, say, show, warn
from arena.model.columns import table_lines
from arena.model.errors import InputError, WorkError
from arena.model.text import printable
from referee.box import GameBox
from referee.conformance import ConformanceError, check_game
from referee.errors import BrokenGame
from referee.registry import UnknownGame, game_box, game_ids, load_view, named_game, openspiel_ids

_CHECKED_MATCHES = 20
_LONGEST_FAULT = 2_000


@click.command()
@click.argument("game", metavar="[GAME]", required=False)
@click.option("--check", is_flag=True, help="Test GAME's code with random matches.")
@click.option("--openspiel", is_flag=True, help="List the games of OpenSpiel that can be played.")
def command(game: str | None, check: bool, openspiel: bool) -> None:
    """List the games, or print the rules, notation and options of one.

    GAME is an id, or a game's .py file.
    """
    if (game and openspiel) or (check and not game):
        raise click.UsageError("--check needs a GAME, and --openspiel takes none")
    try:
        if game is None:
            _list_games(openspiel_ids() if openspiel else game_ids())
            return
        box = game_box(named_game(game))
    except UnknownGame as error:
        is_broken = isinstance(error.__cause__, BrokenGame) and check and Path(game or "").is_file()
        raise (WorkError if is_broken or game in game_ids() else InputError)(str(error)) from None
    if check:
        _check(box)
    else:
        _print_page(box)
        _print_options(box)


def _list_games(ids: Sequence[str]) -> None:
    rows = [("id", "seats", "game")]
    room = max(20, out.width - max(map(len, ids)) - len("  seats  "))
    for game_id in ids:
        try:
            box = game_box(game_id)
        except UnknownGame as error:
            warn(str(error))
            continue
        about = f"{box.title}, by {box.designer}. {box.summary}" if box.designer else box.title
        first, *more = textwrap.wrap(about, room)
        rows += [(game_id, str(box.rules.seats), first), *(("", "", line) for line in more)]
    show("\n".join(table_lines(rows, text=(0, 2))))
    say("`arena games ID` prints a game's rules.")


def _check(box: GameBox) -> None:
    try:
        check_game(box, matches=_CHECKED_MATCHES)
    except ConformanceError as error:
        raise WorkError(textwrap.shorten(str(error), _LONGEST_FAULT)) from None
    show(f"{box.rules.id} passed the conformance checks, in {_CHECKED_MATCHES} random matches.")
    if why := load_view(box.rules.id).no_lookahead:
        warn(why)


def _print_page(box: GameBox) -> None:
    # A terminal can't show the pictures, and the page has a text diagram too.
    page = re.sub(r"(?m)^!\[.*$", "", box.page_text())
    out.print(Markdown(printable(page), code_theme="ansi_dark", hyperlinks=False))


def _print_options(box: GameBox) -> None:
    options = box.rules.offered_options
    if not options:
        return
    lines = ["", "To set options in tournament.toml (these are the defaults):", ""]
    key = json.dumps(box.rules.id) if ":" in box.rules.id else box.rules.id
    lines.append(f"[options.{key}]")
    for option in options:
        lines.append(f"# {option.help} ({option.allowed})")
        lines.append(f"{option.name} = {json.dumps(option.default)}")
    out.print(printable("\n".join(lines)), soft_wrap=True)
