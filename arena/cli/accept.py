from pathlib import Path

import click

from arena.cli.console import show
from arena.cli.options import sandbox_option


@click.command("accept")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("name")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--reason", required=True, help="Why. It is stored, and never published.")
@sandbox_option
def command(folder: Path, name: str, file: Path, reason: str, sandbox: bool | None) -> None:
    """Make FILE play for NAME, even if DIR is frozen. Later downloads don't replace it.

    NAME is an entrant, or a student's name or id. FILE is a hand-in: a path, or its name in the
    download. `arena restore DIR NAME` undoes this.
    """
    from arena.course.accept import accept

    show("\n".join(accept(folder, name, file, reason, sandbox)))
