"""Lists the files that a bot in process opens, as `sitecustomize` does for one that is launched."""

import sys
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from arena.bots.snapshot.journal import our_packages
from arena.bots.snapshot.startup.sitecustomize import Notes, opened


class WatchedMaker:
    """Marks each bot that it makes, so that the stack tells whose a file is."""

    def __init__(self, make_bot: Callable[[], Any], journal: Path) -> None:
        self._make_bot = make_bot
        self._arena_notes = Notes(str(journal))
        _listen()

    def __call__(self) -> Any:
        bot = self._make_bot()
        vars(bot)["_arena_notes"] = self._arena_notes
        return bot


@cache
def _listen() -> None:
    """Once, since an audit hook can't be removed."""
    from arenabot import Bot  # not sooner, since the kit is slow to load

    ours = our_packages()

    def hear(event: str, arguments: tuple[object, ...]) -> None:
        if line := opened(event, arguments, ours):
            for frame, _ in traceback.walk_stack(sys._getframe(1)):
                if frame.f_globals.get("__name__") == "linecache":
                    return  # A traceback or a warning is being printed.
                for value in list(frame.f_locals.values()):
                    if issubclass(type(value), Bot | WatchedMaker) and "_arena_notes" in vars(
                        value
                    ):
                        value._arena_notes.add(line)
                        return

    sys.addaudithook(hear)
