import sys
from pathlib import Path

import click

from arena.store import Store


@click.command("export")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """Print the match records that count, as JSON Lines, in schedule order."""
    with Store.open(folder) as store:
        sys.stdout.writelines(f"{record}\n" for record in store.exported())
    sys.stdout.flush()
