import sys
from pathlib import Path

import click

from arena.course.grades import grades_csv
from arena.results.store import ORGANISER, Store


@click.command("grades")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """Print CSV with a line for everybody: ranked, withdrawn, left out, or with no hand-in."""
    with Store.open(folder, ORGANISER) as store:
        sys.stdout.buffer.write(grades_csv(store).encode(errors="backslashreplace"))
    sys.stdout.flush()
