"""One running bot, as a worker's event loop sees it."""

import asyncio
import signal
from contextlib import suppress
from functools import partial
from pathlib import Path

from arena.bots.process.ending import Ending, ending_of
from arena.bots.process.launch import bot_orders, command_line
from arena.bots.process.supervised import Supervised
from arena.bots.process.supervisor.tree import send_signal
from arena.model.settings import Entrant, Limits

__all__ = ["BotProcess", "Ending", "command_line"]


class BotProcess:
    """A bot and all the processes that it starts. None of them outlives this process."""

    def __init__(self, kept: Supervised, sandboxed: bool) -> None:
        self._loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[Ending] = self._loop.create_future()
        """Set once the whole tree has gone, whoever ended it."""
        self._kept = kept
        self._sandboxed = sandboxed
        self._paused = False
        self._started = asyncio.Event()
        self._gone = asyncio.Event()
        self._loop.add_reader(kept.fileno(), self._receive)

    @classmethod
    async def start(
        cls, entrant: Entrant, *, address: str, token: str, log: Path, limits: Limits
    ) -> "BotProcess":
        """Starts a prepared entrant. Raises OSError if its command can't be run."""
        draw_up = partial(bot_orders, entrant, address, token, log, limits)
        # Laying a sandbox out reads the disk, while other bots may be on the clock.
        kept = Supervised(await asyncio.to_thread(draw_up) if entrant.sandboxed else draw_up())
        bot = cls(kept, entrant.sandboxed)
        try:
            await bot._started.wait()
        except asyncio.CancelledError:
            kept.kill()
            raise
        if kept.failure:
            raise kept.failure
        return bot

    def pause(self) -> None:
        """Stops every process of a sandboxed bot, with one system call."""
        if self._sandboxed and not self._paused:
            self._paused = True
            self._signal(signal.SIGSTOP)

    def resume(self) -> None:
        if self._paused:
            self._paused = False
            self._signal(signal.SIGCONT)

    def tail(self) -> str:
        """The last lines of its output so far. This waits on the supervisor: not for every move."""
        lines = self._kept.tail()
        self._take_stock()
        return lines

    async def stop(self, patience: float = 0) -> None:
        """Gives the bot `patience` seconds to exit, then kills all that is left of it."""
        self.resume()
        try:
            if patience:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._gone.wait(), patience)
        finally:
            self._kept.kill()
        await self._gone.wait()

    def _signal(self, number: int) -> None:
        # The sandbox lets no process leave this group.
        if self._kept.group and not self._kept.exit:
            send_signal(-self._kept.group, number)

    def _receive(self) -> None:
        self._kept.receive()
        self._take_stock()

    def _take_stock(self) -> None:
        kept = self._kept
        if kept.group or kept.exit:
            self._started.set()
        if kept.exit and not self._gone.is_set():
            self._loop.remove_reader(kept.fileno())
            kept.close()
            self._gone.set()
            if not self.ended.done():
                self.ended.set_result(ending_of(kept, kept.exit))
