"""The terminal: results on standard output, progress and warnings on standard error."""

import os
import sys

from rich.console import Console
from rich.text import Text

from arena.model.text import printable


class _Remarks(Console):
    def on_broken_pipe(self) -> None:
        # Ctrl-C also ends the `tee` that we print to, and the running matches must still finish.
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


# Markup is off, so that a bot named "[red]" is printed as it is.
out = Console(markup=False, highlight=False, emoji=False)
err = _Remarks(markup=False, highlight=False, emoji=False, stderr=True)


def show(result: str) -> None:
    out.print(printable(result), soft_wrap=True)


def say(message: str) -> None:
    err.print(printable(message), soft_wrap=True)


def warn(message: str) -> None:
    err.print(Text.assemble(("Warning: ", "yellow"), printable(message)), soft_wrap=True)
