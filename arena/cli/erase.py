from contextlib import suppress
from pathlib import Path

import click

from arena.cli.console import show
from arena.model.errors import WorkError
from arena.model.text import printable


@click.command("erase")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("name")
@click.option("--yes", is_flag=True, help="Don't ask first.")
def command(folder: Path, name: str, yes: bool) -> None:
    """Remove a person's files, logs, keys, name and id from a tournament or a ladder, for good.

    NAME is an entrant, or a student's name or id. The matches stay under an alias, so nobody
    else's rating changes.
    """
    from arena.course.erase import erase

    def confirm(question: str) -> None:
        with suppress(click.Abort):
            if yes or click.confirm(printable(question), err=True):
                return
        raise WorkError("nothing was erased; answer y, or pass --yes")

    show("\n".join(erase(folder, name, confirm)))
