import sys
from pathlib import Path

import click

from arena.model.text import printable
from arena.store import Store
from arena.tools.show import match_list, transcript


@click.command("show")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("match", required=False)
@click.option("--game", metavar="ID", help="List only this game's matches.")
@click.option("--bot", metavar="NAME", help="List only this entrant's matches.")
@click.option("--forfeits", is_flag=True, help="List only the matches with a forfeit.")
def command(
    folder: Path, match: str | None, game: str | None, bot: str | None, forfeits: bool
) -> None:
    """List the matches, or print one move by move, with boards, times and verdicts.

    MATCH is an id from the list, or the start of one.
    """
    with Store.open(folder) as store:
        if match is None:
            lines = match_list(store, game=game, bot=bot, forfeits=forfeits)
        else:
            lines = transcript(store, store.find(match))
        sys.stdout.writelines(f"{printable(line)}\n" for line in lines)
    sys.stdout.flush()
