"""The worker's process: its servers, and its line to the runner. It ends when that line closes."""

import asyncio
import gc
import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from multiprocessing.connection import Connection
from pathlib import Path

import grpc

from arena.settings import Listening
from arena.worker.messages import Benched, Job, Order, Refused, Report, Setup, Up
from arena.worker.pinning import pin_referee
from arena.worker.pool import Pool
from arena.worker.worker import Worker
from referee.net.lobby import Lobby
from referee.net.server import CannotListen, serving

_STATUS_SECONDS = 0.25
_GATHER_SECONDS = 0.05
_GARBAGE_THRESHOLD = 20_000


def main(incoming: Connection, outgoing: Connection, socket: Path) -> None:
    try:
        from uvloop import run
    except ImportError:
        from asyncio import run  # type: ignore[assignment]
    try:
        (setup,) = incoming.recv()
    except (EOFError, OSError):
        return
    pin_referee(setup.cores)
    run(_work(setup, _Line(incoming, outgoing), f"unix:{socket}"))


async def _work(setup: Setup, line: "_Line", address: str) -> None:
    listening = setup.settings.listening
    lobby = Lobby(ready_limit=setup.settings.limits.start, away_limit=listening.wait)
    pool = Pool(setup, lobby, address)
    worker = Worker(setup, lobby, pool, line.report)
    async with AsyncExitStack() as servers:
        port = None
        try:
            await servers.enter_async_context(serving(lobby, address))
            if setup.tokens:
                door = serving(lobby, listening.address, _credentials(listening))
                port = await servers.enter_async_context(door)
        except CannotListen as error:
            line.report(Refused(str(error)))
            line.flush()
            return
        # Otherwise the collector walks all that was imported, again and again.
        gc.freeze()
        gc.set_threshold(_GARBAGE_THRESHOLD)
        line.report(Up(port))
        line.flush()
        loops = [lobby.keep_time(), _send_status(worker, lobby, line), _obey(worker, lobby, line)]
        tasks = [worker.failed, *map(asyncio.ensure_future, loops)]
        done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in pending:
            task.cancel()
        patience = 0 if worker.is_busy else 1
        with lobby:
            worker.abandon()
        await pool.close(patience, for_good=not any(task.exception() for task in done))
        for task in done:
            task.result()


def _credentials(listening: Listening) -> grpc.ServerCredentials | None:
    if listening.certificate is None or listening.key is None:
        return None
    pair = listening.key.read_bytes(), listening.certificate.read_bytes()
    return grpc.ssl_server_credentials([pair])


async def _send_status(worker: Worker, lobby: Lobby, line: "_Line") -> None:
    while True:
        await asyncio.sleep(_STATUS_SECONDS)
        with lobby:
            worker.admit()  # a remote entrant's time to connect may have run out
            line.report(worker.status())


async def _obey(worker: Worker, lobby: Lobby, line: "_Line") -> None:
    while orders := await line.orders():
        with lobby:
            for order in orders:
                if isinstance(order, Job):
                    worker.take(order)
                elif isinstance(order, Benched):
                    worker.bench(order)
                else:
                    worker.wind_down()
            worker.admit()


class _Line:
    """Reports go out in bundles, from a thread, so that a slow runner never stops a clock."""

    def __init__(self, incoming: Connection, outgoing: Connection) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        self._reports: list[Report] = []
        self._sender = ThreadPoolExecutor(1)

    def report(self, report: Report) -> None:
        if not self._reports:
            asyncio.get_running_loop().call_later(_GATHER_SECONDS, self.flush)
        self._reports.append(report)

    def flush(self) -> None:
        if self._reports:
            # If the runner has gone, `orders` finds out.
            self._sender.submit(self._outgoing.send_bytes, pickle.dumps(self._reports))
            self._reports = []

    async def orders(self) -> list[Order]:
        """The next orders; none when the runner has hung up."""
        loop, readable = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(self._incoming.fileno(), readable.set)
        try:
            await readable.wait()
        finally:
            loop.remove_reader(self._incoming.fileno())
        # uvloop makes a descriptor non-blocking, but the end of a long message is worth a wait.
        os.set_blocking(self._incoming.fileno(), True)
        try:
            orders: list[Order] = self._incoming.recv()
        except (EOFError, OSError):
            return []
        return orders
