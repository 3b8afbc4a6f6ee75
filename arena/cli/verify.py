"""`arena verify`."""

from typing import BinaryIO

import click

from arena.cli.options import game_file_option
from arena.model.decoding import LONGEST_LINE, read_lines
from arena.model.record_files import read_records
from arena.model.text import counted, printable
from arena.results.verify import check_record
from referee.record import InvalidRecord


@click.command(epilog=f"A line may have at most {LONGEST_LINE:,} characters.")
@click.argument("file", type=click.File("rb"))
@game_file_option
@click.pass_context
def command(context: click.Context, file: BinaryIO) -> None:
    """Replay a file of records and name the invalid ones.

    FILE holds one JSON record a line, as `arena export` prints them, or an array of them;
    `-` is standard input.

    A record is valid when every action is legal, the game ends with the last one, and the ranks
    and scores are the game's. If an arena wrote it, its bots, times, opening and forfeits must
    fit the actions too.

    Prints `line N: why` for each invalid record, and exits with 1 if there is any.
    """
    records = invalid = 0
    for place, found in read_records(read_lines(file), check_record):
        records += 1
        if isinstance(found, InvalidRecord):
            invalid += 1
            click.echo(f"{place}: {_one_line(str(found))}")
    summary = f"{records - invalid:,} valid, {invalid:,} invalid"
    click.echo(f"{counted(records, 'record')}: {summary}.", err=True)
    context.exit(1 if invalid else 0)


def _one_line(why: str) -> str:
    return printable(" ".join(why.splitlines()))
