"""Any BOT as the opponent of a training environment, which plays one seat from its own code."""

import asyncio
import weakref
from collections.abc import Coroutine, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from arena.bots.prepare import prepare
from arena.config import entrant_from_spec
from arena.config.games import lookahead_fault
from arena.model.errors import InputError
from arena.model.settings import Entrant, Limits
from arena.model.temporary import TemporaryFolder
from arena.play.host.match_host import MatchHost, hosting
from arena.play.host.own_seat import OwnSeat
from arena.play.host.pool import RunningBot
from referee.box import View
from referee.game import Game
from referee.match import Match
from referee.net.table import Table

T = TypeVar("T")


class Partner:
    """Its processes start with the first match, and play every match until `close`."""

    def __init__(self, bot: str, game: Game[Any], sandbox: bool | None) -> None:
        """Raises `ValueError` for a bad BOT, as an environment does for any bad argument."""
        try:
            self._entrant = entrant_from_spec(bot, sandbox)
        except InputError as error:
            raise ValueError(str(error)) from None
        if self._entrant.remote:
            raise ValueError("an opponent can't be remote; give its file, folder or command")
        if fault := lookahead_fault(self._entrant, game.id, game.options):
            raise ValueError(fault)
        self._referee: _Referee | None = None

    def begin(self, match: Match, view: View[Any], learner: int, seeds: Sequence[int]) -> None:
        """Play until the learner is to act. Any earlier match is called off."""
        if self._referee is None:
            self._referee = _Referee()
            self._stop = weakref.finalize(self, self._referee.stop)
        self._referee.wait_for(self._referee.begin(self._entrant, match, view, learner, seeds))

    def answer(self, action: str) -> None:
        """Play the learner's action, and play on until it is to act again."""
        assert self._referee
        self._referee.wait_for(self._referee.answer(action))

    def close(self) -> None:
        if self._referee:
            self._referee = None
            self._stop()


class _Referee:
    """It has a thread of its own, since the caller's may have an event loop, as in a notebook."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._open = AsyncExitStack()
        self._host: MatchHost | None = None
        self._table: Table | None = None
        self._bots: list[RunningBot] = []
        self._matches = 0
        self._changed = asyncio.Event()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # after Ctrl-C

    def stop(self) -> None:
        self.wait_for(self._open.aclose())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def begin(
        self, entrant: Entrant, match: Match, view: View[Any], learner: int, seeds: Sequence[int]
    ) -> None:
        names = [f"{entrant.name}-{number}" for number in range(1, match.game.seats)]
        host = self._host or await self._start(entrant, names)
        if self._table:
            with host.lobby:
                self._table.call_off("the environment was reset")
        for bot in self._bots:
            if bot.session.fault:
                await host.pool.retire(bot)
        self._bots = await host.pool.launch(names)
        players = [bot.session for bot in self._bots]
        players.insert(learner, self._learner.session)
        self._matches += 1
        self._learner.prompt = None
        self._table = host.lobby.seat(
            str(self._matches), match, view, players, seeds, lambda _: self._changed.set()
        )
        await self._until_the_learner_acts()

    async def answer(self, action: str) -> None:
        self._learner.answer(action)
        await self._until_the_learner_acts()

    async def _start(self, entrant: Entrant, names: list[str]) -> MatchHost:
        builds = self._open.enter_context(TemporaryFolder())
        entrant = prepare(entrant, Path(builds), Limits())
        self._host = host = await self._open.enter_async_context(hosting(Limits()))
        host.pool.enter(replace(entrant, name=name) for name in names)
        self._learner = OwnSeat(host.lobby, "learner", self._changed.set)
        return host

    async def _until_the_learner_acts(self) -> None:
        assert self._table
        while not (self._table.closed or self._learner.prompt):
            self._changed.clear()
            await self._changed.wait()
        if self._table.called_off:
            raise RuntimeError(f"the match was called off: {self._table.called_off}")
