"""How far a run has got: a bar on a terminal, and a line now and then anywhere else."""

import time
from typing import Self

from rich import progress

from arena.cli.console import err, say
from arena.model.text import duration_in_words

_LINE_SECONDS = 10


class Progress:
    def __init__(self, done: int, total: int) -> None:
        self.done = done
        self.total = total
        self._done_before = done
        self._began = self._said = time.monotonic()
        self._bar = progress.Progress(
            progress.BarColumn(),
            progress.TextColumn("{task.description}", markup=False),
            console=err,
            transient=True,
            auto_refresh=False,
            disable=not err.is_terminal,
        )
        self._task = self._bar.add_task(self._words(), total=total, completed=done)

    def __enter__(self) -> Self:
        if err.is_terminal:
            self._bar.start()
        return self

    def __exit__(self, *error: object) -> None:
        if err.is_terminal:
            self._bar.stop()

    def advance(self, matches: int) -> None:
        self.done += matches
        self.total = max(self.total, self.done)
        if err.is_terminal:
            words = self._words()
            self._bar.update(self._task, completed=self.done, description=words, refresh=True)
        elif time.monotonic() - self._said > _LINE_SECONDS:
            self._said = time.monotonic()
            say(self._words())

    def _words(self) -> str:
        words = f"{self.done:,} of {self.total:,} matches"
        if played := self.done - self._done_before:
            left = (time.monotonic() - self._began) / played * (self.total - self.done)
            words += f", about {duration_in_words(left)} left"
        return words
