"""Events on standard error. Progress is a bar on a terminal, and a line now and then elsewhere."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress

from arena.cli.console import err, say, warn
from arena.cli.interrupts import interrupts
from arena.model.events import Event, Listener, Note, Stop, Warn

_BAR_SECONDS = 0.2
_LINE_SECONDS = 5


@contextmanager
def reporting(
    winds_down: bool = True, line_seconds: float | None = None
) -> Iterator[tuple[Listener, Stop]]:
    """What a long command gives its work: somewhere to report, and the user's wish to stop.

    Work that never `winds_down` gets KeyboardInterrupt in place of the wish.
    """
    text = progress.TextColumn("{task.description}", markup=False)
    bar = progress.Progress(
        progress.BarColumn(), text, console=err, transient=True, auto_refresh=False
    )
    task, said, said_at, is_playing = bar.add_task(""), "", time.monotonic(), False

    def on_event(event: Event) -> None:
        nonlocal said, said_at, is_playing
        if isinstance(event, Note | Warn):
            (say if isinstance(event, Note) else warn)(event.text)
            return
        is_playing = winds_down
        pause = _BAR_SECONDS if err.is_terminal else line_seconds or _LINE_SECONDS
        if time.monotonic() - said_at < pause:
            return
        said_at = time.monotonic()
        if err.is_terminal:
            bar.tasks[0].total = event.total
            bar.update(task, completed=event.done, description=event.text, refresh=True)
            bar.start()
        elif event.text != said:
            say(said := event.text)

    try:
        with interrupts(lambda: is_playing) as stop:
            yield on_event, stop
    finally:
        if bar.live.is_started:
            bar.stop()
