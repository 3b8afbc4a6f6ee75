from pathlib import Path

import click

from arena.cli.console import show
from arena.course.accept import restore


@click.command("restore")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("subjects", metavar="NAME_OR_MATCH...", nargs=-1, required=True)
@click.option("--reason", default="", help="Why. It is stored, and never published.")
def command(folder: Path, subjects: tuple[str, ...], reason: str) -> None:
    """Undo a ruling on an entrant or a match.

    For an entrant, it undoes `arena withdraw`. If the entrant is not withdrawn, it undoes
    `arena accept`. For a match, it undoes `arena void`, and sets any replay aside.
    """
    show("\n".join(restore(folder, subjects, reason)))
