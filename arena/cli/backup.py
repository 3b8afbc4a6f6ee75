from pathlib import Path

import click

from arena.cli.console import show
from arena.model.text import counted
from arena.results.store.backup import back_up


@click.command("backup")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="A new folder.")
def command(folder: Path, out: Path) -> None:
    """Copy a results folder safely, even while a run or a ladder is using it.

    The copy is a results folder too: every command reads it, and a run resumes in it.
    """
    show(f"{out} is a copy of {folder}, with {counted(back_up(folder, out), 'match')}.")
