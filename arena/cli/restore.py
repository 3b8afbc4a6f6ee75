from pathlib import Path

import click

from arena.cli.console import show
from arena.course.accept import restore


@click.command("restore")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("subjects", metavar="NAME_OR_MATCH...", nargs=-1, required=True)
@click.option("--reason", default="", help="Why. It is stored, and never published.")
def command(folder: Path, subjects: tuple[str, ...], reason: str) -> None:
    """Undo `arena withdraw` or else `arena accept` for an entrant, or `arena void` for a match.

    A match that has been replayed meanwhile takes its replay's place.
    """
    show("\n".join(restore(folder, subjects, reason)))
