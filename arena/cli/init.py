"""`arena init`: a tournament file to start from."""

import shlex
from importlib.resources import files
from pathlib import Path

import click

from arena.model.errors import InputError, writing


@click.command()
@click.argument("directory", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
def command(directory: Path) -> None:
    """Write a commented tournament.toml in DIR (default: here) that runs as it is."""
    from arena.config import DEFAULT_FILE
    from arena.model.text import printable

    path = directory / DEFAULT_FILE
    example = files("arena.config").joinpath(DEFAULT_FILE.name).read_bytes()
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"{directory} is not a folder") from None
    try:
        with writing(path), path.open("xb") as file:
            file.write(example)
    except FileExistsError:
        raise InputError(f"{path} already exists; edit it, or name another folder") from None
    run = "arena run" if path == DEFAULT_FILE else f"arena run {shlex.quote(str(path))}"
    click.echo(printable(f"Wrote {path}. Play it with: {run}"))
