from pathlib import Path

import click

from arena.cli.console import show
from arena.model.text import utc
from arena.results.store import ORGANISER, Store


@click.command("rulings")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """List every void, withdrawal, restoring and freezing, with its time and its reason."""
    with Store.open(folder, ORGANISER) as store:
        for at, kind, subject, reason in store.rulings():
            line = f"{utc(at) if at else 'time not kept':20}  {kind} {subject}".rstrip()
            show(f"{line}: {' '.join(reason.split())}" if reason else line)
