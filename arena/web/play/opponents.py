"""The bots that the Play page offers: those of `arena serve --bot`, and the built-in ones."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from arena.bots.prepare import BotFault, prepare
from arena.config import entrant_from_spec
from arena.config.commands import builtin_entrant
from arena.model.errors import InputError
from arena.model.settings import Entrant, Limits
from arena.model.temporary import TemporaryFolder
from arena.web.play.game import YOU

_BUILT_IN = {"random": "easy", "greedy": "fair", "search": "hard"}


class Opponent(NamedTuple):
    entrant: Entrant
    label: str

    @property
    def is_own(self) -> bool:
        return self.entrant.name not in _BUILT_IN


def built_in() -> dict[str, Opponent]:
    return {name: Opponent(builtin_entrant(name), label) for name, label in _BUILT_IN.items()}


@contextmanager
def offering(specs: Sequence[str], sandbox: bool | None = None) -> Iterator[dict[str, Opponent]]:
    """By name, these bots, built and ready to start, and then the built-in ones."""
    own: dict[str, Opponent] = {}
    with TemporaryFolder() as builds:
        for entrant in (
            entrant_from_spec(spec, sandbox) for spec in specs if spec not in _BUILT_IN
        ):
            if entrant.remote:
                raise InputError("--bot can't be remote; give its file, folder or command")
            if entrant.name in (*own, *_BUILT_IN, YOU):
                raise InputError(f"the name {entrant.name!r} is taken; give another as NAME=BOT")
            try:
                own[entrant.name] = Opponent(prepare(entrant, Path(builds), Limits()), "yours")
            except BotFault as fault:
                raise InputError(str(fault)) from None
        yield own | built_in()
