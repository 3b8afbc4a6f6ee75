"""`arena new`: a working bot to start from."""

import shlex
from pathlib import Path

import click


@click.command("new")
@click.argument("language")
@click.argument("directory", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--search", is_flag=True, help="Write a bot that searches ahead.")
def command(language: str, directory: Path, search: bool) -> None:
    """Write a working bot in DIR, with its bot.toml and a README. No file is overwritten.

    LANGUAGE is python, javascript, go, java, rust or cpp.
    """
    from arena.bots.starters.starter import FILES_TO_EDIT, language_named, write_starter
    from arena.cli.console import show

    language = language_named(language)
    write_starter(language, directory, search=search)
    # As a path, so that it is not taken for a built-in's name or an option.
    is_bare = not directory.is_absolute() and directory.parts[:1] not in ((), ("..",))
    bot = shlex.quote(f"./{directory}" if is_bare else str(directory))
    show(f"Wrote a {language} bot in {directory}.\n")
    show(f"  Edit it:   {directory / FILES_TO_EDIT[language]}")
    show(f"  Check it:  arena check {bot}")
    show(f"  Play it:   arena run --game ambush --bot {bot} --bot greedy")
