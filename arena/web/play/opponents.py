"""The bots that the Play page offers: those of `arena serve --bot`, and the built-in ones."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from arena.bots.prepare import BotFault, prepare
from arena.config import entrant_from_spec
from arena.config.commands import builtin_entrant
from arena.model.errors import InputError, WorkError
from arena.model.settings import LEVELS, Entrant, Limits
from arena.model.temporary import TemporaryFolder

YOU = "You"
_BUILT_IN = {"random": "easy", "greedy": "fair", "search": "hard"} | dict.fromkeys(LEVELS, "level")


class Opponent:
    """A bot on offer. `entrant` is as it was when it was last prepared."""

    def __init__(self, entrant: Entrant, label: str) -> None:
        self.entrant, self.label = entrant, label

    def prepared(self) -> Entrant:
        """Ready to start, as its files are now. It may take as long as a build."""
        return self.entrant

    def explain(self, error: str) -> str:
        """What the page may say of its error."""
        return error


class OfferedBot(Opponent):
    """One of `arena serve --bot`, which its author edits between games."""

    def __init__(
        self, read: Callable[[], Entrant], builds: Path, warn: Callable[[str], None]
    ) -> None:
        super().__init__(read(), "yours")
        self._read, self._builds, self._warn = read, builds, warn
        self._building = threading.Lock()

    def prepared(self) -> Entrant:
        with self._building:
            # What it wrote in the last game belongs in the next one's copy.
            if (last := self.entrant.snapshot) and last.confirm:
                with suppress(WorkError):  # No match is stored here, so an edit spoils none.
                    last.confirm(True)
            try:
                self.entrant = prepare(self._read(), self._builds, Limits())
            except BotFault as fault:
                raise InputError(str(fault)) from None
            return self.entrant

    def explain(self, error: str) -> str:
        self._warn(f"{self.entrant.name} failed: {error}")
        # Anybody may be playing, and a stranger's error is private.
        return "Its error is shown where `arena serve` runs." if self.entrant.stranger else error


def built_in() -> dict[str, Opponent]:
    return {name: Opponent(builtin_entrant(name), label) for name, label in _BUILT_IN.items()}


@contextmanager
def offering(
    specs: Sequence[str], sandbox: bool | None, warn: Callable[[str], None]
) -> Iterator[dict[str, Opponent]]:
    """By name, these bots, built and ready to start, and then the built-in ones."""
    own: dict[str, Opponent] = {}
    with TemporaryFolder() as builds:
        for spec in (spec for spec in specs if spec not in _BUILT_IN):
            bot = OfferedBot(partial(entrant_from_spec, spec, sandbox), Path(builds), warn)
            if bot.entrant.remote:
                raise InputError("--bot can't be remote; give its file, folder or command")
            if (name := bot.entrant.name) in (*own, *_BUILT_IN, YOU):
                raise InputError(f"the name {name!r} is taken; give another as NAME=BOT")
            bot.prepared()
            own[name] = bot
        yield own | built_in()
