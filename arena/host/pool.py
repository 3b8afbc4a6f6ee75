"""A worker's bot processes: started when needed, reused across matches, and bounded in number."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from arena.bots.errors import MACHINE_ERRNOS
from arena.bots.process.bot import BotProcess
from arena.execution.worker.messages import Setup
from arena.host.pinning import bots_cores, launching_bots
from arena.model.text import file_name
from referee.clock import format_duration
from referee.net.lobby import Lobby
from referee.net.session import Session

MOST_PROCESSES = 10


@dataclass(eq=False)
class RunningBot:
    session: Session
    process: BotProcess | None = None
    """None for a remote bot, or one whose command could not be run."""
    playing: int = 0
    played: int = 0
    retired: bool = False
    """It misbehaved, and is stopped once its running matches end."""
    blamed: bool = False
    """A failure has been counted against it since it last began a match."""

    @property
    def is_usable(self) -> bool:
        # One that failed to start is used once, to forfeit the match that it was started for.
        spent = self.session.fault is not None and self.played + self.playing > 0
        return not (self.retired or spent)


class Pool:
    def __init__(self, setup: Setup, lobby: Lobby, address: str) -> None:
        self._setup = setup
        self._lobby = lobby
        self._address = address
        self._entrants = {entrant.name: entrant for entrant in setup.settings.entrants}
        # In order of last use.
        self._launched: dict[str, RunningBot] = {}
        self.remote = {
            name: RunningBot(
                lobby.expect(name, token=token, capacity=setup.settings.parallel, remote=True)
            )
            for name, token in setup.tokens.items()
        }

    def get(self, name: str) -> RunningBot | None:
        """The bot that can take this entrant's next match, or None if one must be launched."""
        if bot := self._launched.pop(name, None):
            self._launched[name] = bot
            return bot if bot.is_usable else None
        return self.remote.get(name)

    async def launch(self, names: Sequence[str]) -> None:
        """Have these entrants running. Call it between matches, for it takes processor time."""
        await self._stop([name for name, bot in self._launched.items() if not bot.is_usable], 0)
        missing = [name for name in names if name not in self._launched]
        excess = len(self._launched) + len(missing) - MOST_PROCESSES
        idle = [name for name in self._launched if name not in names]
        await self._stop(idle[: max(0, excess)], patience=1)
        with launching_bots(self._setup.cores):
            await asyncio.gather(*map(self._launch, missing))

    async def retire(self, bot: RunningBot) -> None:
        """Give a launched bot no more matches, and stop it if it has none."""
        if bot.session.remote:
            return
        bot.retired = True
        if not bot.playing and self._launched.get(bot.session.name) is bot:
            await self._stop([bot.session.name], 0)

    async def close(self, patience: float, *, for_good: bool = True) -> None:
        with self._lobby:
            for bot in self.remote.values():
                bot.session.dismiss(for_good=for_good)
        await self._stop(list(self._launched), patience)

    async def _stop(self, names: Collection[str], patience: float) -> None:
        bots = [self._launched.pop(name) for name in names]
        with self._lobby:
            for bot in bots:
                bot.session.on_turn = lambda has_turn: None
                bot.session.dismiss()
        await asyncio.gather(*(bot.process.stop(patience) for bot in bots if bot.process))

    async def _launch(self, name: str) -> None:
        entrant, settings = self._entrants[name], self._setup.settings
        session = self._lobby.expect(
            name,
            capacity=settings.parallel,
            takes_turns=entrant.sandboxed or len(bots_cores(self._setup.cores)) < 2,
        )
        bot = self._launched[name] = RunningBot(session)
        heard = asyncio.Event()
        session.on_presence = heard.set
        try:
            bot.process = process = await BotProcess.start(
                entrant,
                address=self._address,
                token=session.token,
                log=self._setup.logs / f"{file_name(name)}.log",
                limits=settings.limits,
            )
        except OSError as error:
            if error.errno in MACHINE_ERRNOS:
                raise
            with self._lobby:
                session.fail("crash", f"its command could not be run: {error}")
            return
        process.ended.add_done_callback(lambda _: self._ended(session, process))
        # By the lobby's time, which stands still when the host does.
        deadline = self._lobby.now + settings.limits.start
        while not heard.is_set() and self._lobby.now < deadline:
            with suppress(TimeoutError):
                await asyncio.wait_for(heard.wait(), 0.05)
        if not heard.is_set():
            limit = format_duration(settings.limits.start)
            with self._lobby:
                session.fail("timeout", f"it did not connect and say Hello within {limit}")
        elif entrant.sandboxed:
            process.pause()
            session.on_turn = lambda has_turn: process.resume() if has_turn else process.pause()

    def _ended(self, session: Session, process: BotProcess) -> None:
        if not process.ended.cancelled():
            ending = process.ended.result()
            with self._lobby:
                session.fail(ending.reason, ending.detail)
