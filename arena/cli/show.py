import sys
from pathlib import Path

import click

from arena.cli.formats import format_option, print_json
from arena.config.games import game_named
from arena.model.text import printable
from arena.results.match_log import bots_shown, log_lines
from arena.results.record_file import as_results
from arena.results.show import described, match_list, matching, position, position_lines, transcript
from arena.results.store import ORGANISER, Store, StoredMatch
from referee.registry import is_file


@click.command("show")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("match", required=False)
@click.option(
    "--game",
    metavar="GAME",
    help="List only this game's matches. A game's file also supplies the rules.",
)
@click.option(
    "--bot", metavar="NAME", help="List only this entrant's matches, or print only its log."
)
@click.option("--forfeits", is_flag=True, help="List only the matches with a forfeit.")
@click.option("--lost", is_flag=True, help="With --bot, list only the matches that it lost.")
@click.option("--compact", is_flag=True, help="Print MATCH as a list of moves, with no boards.")
@click.option("--log", is_flag=True, help="Print what the bots printed in MATCH.")
@click.option("--move", type=int, metavar="N", help="Print only the position after N actions.")
@format_option
def command(
    folder: Path,
    match: str | None,
    game: str | None,
    bot: str | None,
    forfeits: bool,
    lost: bool,
    compact: bool,
    log: bool,
    move: int | None,
    form: str,
) -> None:
    """List the matches, or print one move by move, with boards, times and verdicts.

    MATCH is an id from the list, or the start of one. DIR may also be a .jsonl file of records.
    """
    if (log or compact or move is not None) and not match:
        raise click.UsageError(
            "--compact, --log and --move need a MATCH; `arena show DIR` lists them"
        )
    if lost and bot is None:
        raise click.UsageError("--lost needs --bot NAME")
    game = game_named(game) if game and is_file(game) else game
    with as_results(folder) as results, Store.open(results, ORGANISER) as store:
        if log and match:
            _print_logs(store, store.find(match), bot, form)
            return
        if move is not None and match:
            record = store.record(store.find(match))
            if form == "json":
                print_json(position(record, move))
            else:
                click.echo(printable("\n".join(position_lines(record, move))))
            return
        found = [store.find(match)] if match else matching(store, game, bot, forfeits, lost)
        if form == "json":
            rows = [described(store, each, whole=bool(match)) for each in found]
            print_json(rows[0] if match else rows)
            return
        lines = (
            transcript(store, store.find(match), compact=compact)
            if match
            else match_list(store, found)
        )
        sys.stdout.writelines(f"{printable(line)}\n" for line in lines)
    sys.stdout.flush()


def _print_logs(store: Store, match: StoredMatch, bot: str | None, form: str) -> None:
    bots = bots_shown(match, bot)
    if form == "json":
        logs = {name: store.log(match, name) for name in bots}
        print_json({name: log and [part._asdict() for part in log] for name, log in logs.items()})
    else:
        for name in bots:
            sys.stdout.writelines(f"{printable(line)}\n" for line in log_lines(store, match, name))
        sys.stdout.flush()
