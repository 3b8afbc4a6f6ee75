import sys
from pathlib import Path

import click

from arena.cli.formats import format_option, print_json
from arena.course.grades import grades, grades_csv
from arena.results.store import ORGANISER, Store


@click.command("grades")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@format_option
def command(folder: Path, form: str) -> None:
    """Print CSV with a line for each student: ranked, withdrawn, left out, or with no hand-in."""
    with Store.open(folder, ORGANISER) as store:
        if form == "json":
            print_json(grades(store)[1])
        else:
            sys.stdout.buffer.write(grades_csv(store).encode(errors="backslashreplace"))
    sys.stdout.flush()
