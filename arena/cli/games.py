"""`arena games`."""

import json
import re
import textwrap

import click
from rich.markdown import Markdown

from arena.cli.console import out, say, show, warn
from arena.model.columns import table_lines
from arena.model.errors import InputError, WorkError
from arena.model.text import printable
from referee.box import GameBox
from referee.registry import UnknownGame, game_box, game_ids


@click.command()
@click.argument("game_id", metavar="[ID]", required=False)
def command(game_id: str | None) -> None:
    """List the games, or print the rules, notation and options of the game ID."""
    if game_id is None:
        _list_games()
        return
    try:
        box = game_box(game_id)
    except UnknownGame as error:
        raise (WorkError if game_id in game_ids() else InputError)(str(error)) from None
    _print_page(box)
    _print_options(box)


def _list_games() -> None:
    rows = [("id", "seats", "game")]
    room = max(20, out.width - max(map(len, game_ids())) - len("  seats  "))
    for game_id in game_ids():
        try:
            box = game_box(game_id)
        except UnknownGame as error:
            warn(str(error))
            continue
        first, *more = textwrap.wrap(f"{box.title}, by {box.designer}. {box.summary}", room)
        rows += [(game_id, str(box.rules.seats), first), *(("", "", line) for line in more)]
    show("\n".join(table_lines(rows, text=(0, 2))))
    say("`arena games ID` prints a game's rules.")


def _print_page(box: GameBox) -> None:
    # A terminal can't show the pictures, and the page has a text diagram too.
    page = re.sub(r"(?m)^!\[.*$", "", box.page_text())
    out.print(Markdown(printable(page), code_theme="ansi_dark", hyperlinks=False))


def _print_options(box: GameBox) -> None:
    options = box.rules.offered_options
    if not options:
        return
    lines = ["", "To set options in tournament.toml (these are the defaults):", ""]
    lines.append(f"[options.{box.rules.id}]")
    for option in options:
        lines.append(f"# {option.help} ({option.allowed})")
        lines.append(f"{option.name} = {json.dumps(option.default)}")
    out.print(printable("\n".join(lines)), soft_wrap=True)
