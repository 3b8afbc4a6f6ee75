"""The bots that anybody can have for no work: the built-ins and the starters."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from arena.bots.prepare import BotFault, source_of
from arena.bots.source.generated import is_code
from arena.bots.starters.starter import FILES_TO_EDIT, starter_files
from arena.check.trial import Trial
from arena.model.settings import BUILTINS, Entrant
from arenabot import Bot
from arenabot.builtin import builtin
from arenabot.local import LocalSeat
from referee.match import Sampler
from referee.registry import load_view

STARTER = "the starter"
_LONGEST_FILE = 2**20


class Reference:
    """Plays in this process, and only as far as some hand-in agrees with it."""

    def __init__(
        self, name: str, make: Callable[[], Bot], trials: Iterator[tuple[Trial, int]]
    ) -> None:
        self.name = name
        self._given: list[str | None] = []
        self._rest = (action for trial, seed in trials for action in _answers(make, trial, seed))

    def gives(self, answers: Sequence[str]) -> bool:
        for index, answer in enumerate(answers):
            if index == len(self._given):
                self._given.append(next(self._rest))
            if self._given[index] != answer:
                return False
        return True


def _answers(make: Callable[[], Bot], trial: Trial, seed: int) -> Iterator[str | None]:
    view = load_view(trial.game.id, tuple(trial.game.options.items()))
    bot = LocalSeat(make, trial, view, trial.seat, seed, lambda seat, error: None)
    sampler = Sampler(trial, trial.seat, seed)
    trial.begin()
    while trial.take_unasked():
        legal = trial.legal_actions(trial.seat)
        action = bot.decide(legal or sampler.sample(), legal is not None)
        yield action
        trial.answer(trial.seat, action or "", 0)


def references() -> Iterator[tuple[str, Callable[[], Bot]]]:
    """Each is loaded as it starts to play, where a failure stops no run."""
    for name in BUILTINS:
        yield name, partial(lambda name: builtin(name)(), name)
    for search in (False, True):
        yield STARTER, partial(lambda search: _python_starter(search)(), search)


@cache
def _python_starter(search: bool) -> type[Bot]:
    names: dict[str, object] = {"__name__": STARTER}
    exec(starter_files("python", search)[Path(FILES_TO_EDIT["python"])], names)
    kinds = (one for one in names.values() if isinstance(one, type) and issubclass(one, Bot))
    return next(kind for kind in kinds if kind.__module__ == STARTER)


def is_untouched_starter(bot: Entrant, folder: Path) -> bool:
    """Goes by the code, since a starter in another language could not play without its tools."""
    with suppress(BotFault), source_of(bot, folder) as (_, entries):
        ours = [e for e in entries if e.kind == "file" and is_code(e.path)]
        ours = [e for e in ours if {"vendor", "node_modules"}.isdisjoint(e.path.split("/"))]
        return bool(ours) and all(
            one.size < _LONGEST_FILE and _bare(b"".join(one.chunks())) in _starters_code()
            for one in ours
        )
    return False


@cache
def _starters_code() -> set[bytes]:
    kits = (starter_files(kit, search) for kit in FILES_TO_EDIT for search in (False, True))
    return {_bare(code) for files in kits for code in files.values()}


def _bare(code: bytes) -> bytes:
    return b"".join(code.split())
