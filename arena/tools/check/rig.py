"""A tournament's referee and process pool, with one bot in them and one match at a time."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from arena.bots.process.bot import Ending
from arena.execution.worker.messages import Setup
from arena.host.diagnosis import Diagnosis, diagnose, failures
from arena.host.pool import Pool, RunningBot
from arena.host.sockets import private_address
from arena.model.errors import WorkError
from arena.model.settings import Entrant, Limits, Settings
from arena.tools.check.trial import Trial
from referee.net.lobby import Lobby
from referee.net.server import serving
from referee.record import Forfeit

_TRIES = 5


class Outcome(NamedTuple):
    trial: Trial
    failure: Diagnosis | None
    earlier: int
    """How many matches the process had played before this one."""


class Rig:
    """A process that fails is stopped, and the next match gets a new one."""

    def __init__(self, entrant: Entrant, lobby: Lobby, pool: Pool) -> None:
        self._name = entrant.name
        self._lobby = lobby
        self._pool = pool
        self._bot: RunningBot | None = None
        self._matches = 0

    async def start(self) -> Diagnosis | None:
        """Launch the bot, and wait for its Hello. Returns what went wrong, if anything did."""
        bot = await self._running()
        if bot.session.fault is None:
            return None
        forfeit = Forfeit(0, *bot.session.fault)
        return Diagnosis(forfeit, bot.process.tail() if bot.process else "", False, False)

    async def play(self, make_trial: Callable[[], Trial], seed: int) -> Outcome:
        bot = await self._running()
        for _ in range(_TRIES):
            self._matches += 1
            trial = make_trial()
            table = await trial.play(self._lobby, bot.session, f"check-{self._matches}", seed)
            if not table.called_off:
                break
        else:
            raise WorkError(f"the check could not be finished: {table.called_off}")
        earlier, bot.played = bot.played, bot.played + 1
        forfeit = failures(table).get(trial.seat)
        if forfeit is None or forfeit.reason == "resigned":
            forfeit = trial.lateness()
        if forfeit is None:
            return Outcome(trial, None, earlier)
        failure = await diagnose(table, forfeit, bot)
        await self.discard()
        return Outcome(trial, failure, earlier)

    async def discard(self) -> None:
        """Stop the process, if there is one."""
        if self._bot:
            await self._pool.retire(self._bot)
            self._bot = None

    async def dismiss(self, patience: float) -> tuple[Ending, str] | None:
        """End the stream. Returns how the process ended and its output, if one would start."""
        bot = await self._running()
        if bot.process is None or (bot.session.fault and not bot.played):
            return None
        with self._lobby:
            bot.session.dismiss()
        await bot.process.stop(patience)
        return await bot.process.ended, bot.process.tail()

    async def _running(self) -> RunningBot:
        # Unlike a tournament, we don't replace in silence a process that has left.
        if self._bot is None:
            await self._pool.launch([self._name])
            self._bot = self._pool.get(self._name)
            assert self._bot, "a process that has just been launched is usable"
        return self._bot


@asynccontextmanager
async def rigged(entrant: Entrant, limits: Limits, logs: Path) -> AsyncIterator[Rig]:
    """A rig for a prepared entrant. No process outlives it."""
    settings = Settings(games=(), entrants=(entrant,), limits=limits)
    lobby = Lobby(ready_limit=limits.start)
    with private_address() as address:
        pool = Pool(Setup(settings=settings, seed=0, logs=logs), lobby, address)
        async with serving(lobby, address):
            clock = asyncio.create_task(lobby.keep_time())
            try:
                yield Rig(entrant, lobby, pool)
            finally:
                clock.cancel()
                await pool.close(patience=0)
