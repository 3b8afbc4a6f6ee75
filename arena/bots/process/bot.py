"""One running bot, as a worker's event loop sees it."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from arena.bots.process.ending import Ending, ending_of
from arena.bots.process.launch import bot_launch
from arena.bots.process.supervised import Supervised
from arena.bots.process.supervisor.tree import send_signal
from arena.model.settings import Entrant, Limits

__all__ = ["BotProcess", "Ending"]


class BotProcess:
    """A bot and all the processes that it starts. None of them outlives this process."""

    def __init__(self, process: Supervised, sandboxed: bool, clock: Path | None) -> None:
        self._loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[Ending] = self._loop.create_future()
        """Set once the whole tree has gone, whoever ended it."""
        self.meter = process.meter
        self._process = process
        self._sandboxed = sandboxed
        self._clock = clock
        self._paused: set[int] = set()
        self.is_paused = self._is_released = False
        self._started = asyncio.Event()
        self._gone = asyncio.Event()
        self._loop.add_reader(process.fileno(), self._receive)
        self.on_output: Callable[[], None] = lambda: None
        """Called once it has printed, and so never for a silent bot."""
        self._loop.add_reader(process.output_pipe, self._notice_output)

    @classmethod
    async def start(
        cls,
        entrant: Entrant,
        *,
        address: str,
        token: str,
        log: Path,
        limits: Limits,
        terminal: tuple[int, ...] = (),
        clock: Path | None = None,
    ) -> "BotProcess":
        """Starts a prepared entrant. Raises OSError if its command can't be run.

        `clock` is given on the cpu clock: a new file, in which the bot can read its charge.
        """
        if clock:
            clock.write_bytes(bytes(8))
            clock.chmod(0o644)
        spec = partial(bot_launch, entrant, address, token, log, limits, terminal, clock)
        # A sandbox's spec reads the disk, which must not stall the loop while other bots play.
        launch = await asyncio.to_thread(spec) if entrant.sandboxed else spec()
        process = Supervised(launch, on_cpu_clock=bool(clock))
        bot = cls(process, entrant.sandboxed, clock)
        try:
            await bot._started.wait()
        except asyncio.CancelledError:
            process.kill()
            raise
        if process.failure:
            raise process.failure
        return bot

    def pause(self) -> None:
        """Stops every process of the bot, with one system call for each process group."""
        if self.is_paused or self._is_released or self._process.exit or not self._process.group:
            return
        self.is_paused, self._paused = True, {self._process.group}
        if not self._sandboxed:  # The sandbox lets no process leave that group.
            self.meter.recent()
            self._paused |= self.meter.groups
        self._signal(signal.SIGSTOP)

    def resume(self) -> None:
        if self.is_paused and not self._process.exit:
            self.is_paused = False
            self._signal(signal.SIGCONT)

    def release(self) -> None:
        """It will play no more, so it is never paused again."""
        self._is_released = True
        self.resume()

    def show_charge(self, nanoseconds: int) -> None:
        """Tell a bot on the cpu clock what its open decision has cost so far."""
        if self._clock:
            with suppress(OSError), self._clock.open("r+b", buffering=0) as file:
                file.write(nanoseconds.to_bytes(8, "little"))

    def tail(self) -> str:
        """The last lines of its output so far. Blocks on the supervisor, so call it rarely."""
        lines = self._process.tail()
        self._receive()
        return lines

    def has_output(self) -> bool:
        return self._process.has_output()

    def take_output(self) -> str:
        """What it has printed since the last call. Blocks on the supervisor."""
        text = self._process.take_output()
        self._receive()
        return text

    def _notice_output(self) -> None:
        self._loop.remove_reader(self._process.output_pipe)
        self.on_output()

    async def stop(self, patience: float = 0) -> None:
        """Gives the bot `patience` seconds to exit, then kills all that is left of it."""
        self.release()
        try:
            if patience:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._gone.wait(), patience)
        finally:
            self._process.kill()
        await self._gone.wait()

    def _signal(self, number: int) -> None:
        for group in self._paused:
            send_signal(-group, number)

    def _receive(self) -> None:
        process = self._process
        process.receive()
        if process.has_printed:
            self.on_output()
        if process.group or process.exit:
            self._started.set()
        if process.exit and not self._gone.is_set():
            self._loop.remove_reader(process.fileno())
            self._loop.remove_reader(process.output_pipe)
            process.close()
            if self._clock:
                self._clock.unlink(missing_ok=True)
            self._gone.set()
            if not self.ended.done():
                self.ended.set_result(ending_of(process, process.exit))
