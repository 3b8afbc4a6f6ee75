"""The terminal: results on standard output, progress and warnings on standard error."""

from rich.console import Console
from rich.text import Text

from arena.text import printable

# Markup is off, so that a bot named "[red]" is printed as it is.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)


def show(result: str) -> None:
    out.print(printable(result), soft_wrap=True)


def say(message: str) -> None:
    err.print(printable(message), soft_wrap=True)


def warn(message: str) -> None:
    err.print(Text.assemble(("Warning: ", "yellow"), printable(message)), soft_wrap=True)
