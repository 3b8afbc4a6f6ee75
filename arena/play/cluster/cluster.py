"""Follows the Dask workers as they come and go, in a thread of its own."""
# mypy: allow-untyped-calls

import asyncio
import threading
import time
from contextlib import suppress

from distributed import Client

from arena.model.errors import WorkError
from arena.model.events import Listener
from arena.model.settings import Entrant
from arena.model.text import duration_in_words
from arena.play.cluster.bundles import BundleCache
from arena.play.cluster.channel import DaskChannel
from arena.play.cluster.connection import connected
from arena.play.cluster.machine import Machine, Shared
from arena.play.worker.messages import Setup

FIRST_WORKER_SECONDS = 30
NEXT_WORKER_SECONDS = 600
"""A cluster that has worked is given longer, as its machines may be being replaced."""

_POLL_SECONDS = 0.5
_ANSWER_SECONDS = 60
_EXIT_SECONDS = 6


class Cluster:
    """It connects when it is first asked for channels, so a run with nothing to send needs none."""

    def __init__(self, address: str, setup: Setup, on_event: Listener) -> None:
        self._address = address
        self._shared = Shared(setup, on_event, BundleCache())
        self._entrants: list[Entrant] = []
        self._machines: dict[str, tuple[Machine, asyncio.Task[None]]] = {}
        self._has_played = False
        self._give_up_at: float | None = None
        self._closing = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._failure: Exception | None = None

    def enter(self, entrants: list[Entrant]) -> None:
        self._entrants = entrants

    def is_building(self, entrant: Entrant) -> bool:
        machines = [machine for machine, _ in list(self._machines.values())]
        return any(machine.is_playing and not machine.has_built(entrant) for machine in machines)

    def arrivals(self) -> list[DaskChannel]:
        """The channels to referees that are new. Raises if there will be no more."""
        if self._loop is None:
            self._loop = asyncio.new_event_loop()
            self._thread.start()
        if self._failure:
            raise self._failure
        arrivals = self._shared.arrivals
        return [arrivals.popleft() for _ in range(len(arrivals))]

    def close(self) -> None:
        """Stop the bots, and fetch the ends of their logs."""
        if self._loop:
            with suppress(RuntimeError):  # it has ended already
                self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join(2 * _EXIT_SECONDS)
        self._shared.wake_up.close()

    def _work(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop or asyncio.new_event_loop()) as runner:
            runner.get_loop().set_exception_handler(lambda loop, context: None)
            try:
                runner.run(self._serve_until_closed())
            except Exception as error:
                self._failure = error

    async def _serve_until_closed(self) -> None:
        serving = asyncio.create_task(self._serve())
        closing = asyncio.create_task(self._closing.wait())
        await asyncio.wait([serving, closing], return_when=asyncio.FIRST_COMPLETED)
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving

    async def _serve(self) -> None:
        async with connected(self._address) as client:
            try:
                while not self._closing.is_set():
                    await asyncio.to_thread(self._shared.cache.enter, self._entrants)
                    await self._follow_workers(client)
                    self._give_up_if_no_workers()
                    await asyncio.sleep(_POLL_SECONDS)
            finally:
                await self._dismiss_all()

    async def _follow_workers(self, client: Client) -> None:
        threads = await self._threads(client)
        for address in self._machines.keys() - threads.keys():
            machine, serving = self._machines.pop(address)
            machine.hang_up()
            serving.cancel()
            if not machine.refusal:
                self._shared.warn(f"Dask worker {address} has left")
        for address in threads.keys() - self._machines.keys():
            machine = Machine(client, address, self._shared)
            self._machines[address] = machine, asyncio.create_task(machine.serve(threads[address]))

    async def _threads(self, client: Client) -> dict[str, int]:
        """By Dask worker."""
        with suppress(OSError):
            if client.status == "running":
                async with asyncio.timeout(_ANSWER_SECONDS):
                    return dict(await client.nthreads())
        for _, serving in self._machines.values():
            serving.cancel()
        raise WorkError(f"lost the Dask scheduler at {self._address}. Run again to play the rest.")

    def _give_up_if_no_workers(self) -> None:
        machines = [machine for machine, _ in self._machines.values()]
        self._has_played |= any(machine.has_played for machine in machines)
        if any(not machine.refusal for machine in machines):
            self._give_up_at = None
            return
        lack = f"the Dask scheduler at {self._address} has no workers"
        lack += " that can play" if machines else ""
        if self._give_up_at is None:
            patience = NEXT_WORKER_SECONDS if self._has_played else FIRST_WORKER_SECONDS
            self._give_up_at = time.monotonic() + patience
            self._shared.warn(f"{lack}; waiting up to {duration_in_words(patience)} for one")
        elif time.monotonic() > self._give_up_at:
            advice = (
                f": {machines[0].refusal}" if machines else f". Run `dask worker {self._address}`."
            )
            raise WorkError(lack + advice)

    async def _dismiss_all(self) -> None:
        for machine, serving in self._machines.values():
            machine.hang_up()
            if not machine.is_playing:
                serving.cancel()
        if self._machines:
            await asyncio.wait([task for _, task in self._machines.values()], timeout=_EXIT_SECONDS)
