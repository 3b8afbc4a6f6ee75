"""The worker's process: its servers and its loops. It ends when the runner hangs up."""

import asyncio
import gc
from contextlib import AsyncExitStack
from multiprocessing.connection import Connection
from pathlib import Path

import grpc

from arena.execution.worker.messages import Benched, Job, Refused, Report, Setup, Up
from arena.execution.worker.uplink import Uplink
from arena.execution.worker.worker import Worker
from arena.host.pinning import pin_referee
from arena.host.pool import Pool
from arena.model.settings import Listening
from referee.net.lobby import Lobby
from referee.net.server import CannotListen, serving

_STATUS_SECONDS = 0.25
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
    run(_work(setup, incoming, outgoing, f"unix:{socket}"))


async def _work(setup: Setup, incoming: Connection, outgoing: Connection, address: str) -> None:
    listening = setup.settings.listening
    lobby = Lobby(ready_limit=setup.settings.limits.start, away_limit=listening.wait)
    pool = Pool(setup, lobby, address)
    uplink = Uplink(incoming, outgoing, lobby)

    def report(report: Report) -> None:
        # The runner gives more jobs only when it hears of those that are done.
        uplink.report(report, urgent=not worker.has_waiting_jobs)

    worker: Worker = Worker(setup, lobby, pool, report)
    async with AsyncExitStack() as servers:
        port = None
        try:
            await servers.enter_async_context(serving(lobby, address))
            if setup.tokens:
                door = serving(lobby, listening.address, _credentials(listening))
                port = await servers.enter_async_context(door)
        except CannotListen as error:
            uplink.report(Refused(str(error)))
            uplink.flush()
            return
        # Otherwise the collector walks all that was imported, again and again.
        gc.freeze()
        gc.set_threshold(_GARBAGE_THRESHOLD)
        uplink.report(Up(port))
        uplink.flush()
        loops = [
            lobby.keep_time(),
            _send_status(worker, lobby, uplink),
            _obey(worker, lobby, uplink),
        ]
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


async def _send_status(worker: Worker, lobby: Lobby, uplink: Uplink) -> None:
    while True:
        await asyncio.sleep(_STATUS_SECONDS)
        with lobby:
            worker.admit()  # a remote entrant's time to connect may have run out
            uplink.report(worker.status())


async def _obey(worker: Worker, lobby: Lobby, uplink: Uplink) -> None:
    while orders := await uplink.orders():
        with lobby:
            for order in orders:
                if isinstance(order, Job):
                    worker.take(order)
                elif isinstance(order, Benched):
                    worker.bench(order)
                else:
                    worker.wind_down()
            worker.admit()
