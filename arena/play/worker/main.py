"""The worker's process. It ends when the runner closes their channel."""

import asyncio
import gc
import select
import signal
import threading
from multiprocessing.connection import Connection

import uvloop

from arena.model.errors import InputError
from arena.play.cores import pin_referee
from arena.play.host.match_host import MatchHost, hosting
from arena.play.worker.messages import Refused, Setup, Up
from arena.play.worker.uplink import Uplink
from arena.play.worker.worker import Worker
from referee.registry import add_game_files

_STATUS_SECONDS = 0.25
_EXIT_SECONDS = 5
_GARBAGE_THRESHOLD = 20_000


def main(incoming: Connection, outgoing: Connection, folder: str) -> None:
    threading.Thread(target=_exit_when_abandoned, args=[incoming.fileno()], daemon=True).start()
    try:
        (setup,) = incoming.recv()
    except (EOFError, OSError):
        return
    pin_referee(setup.cores)
    add_game_files(setup.game_files)
    uvloop.run(_work(setup, incoming, outgoing, folder))


def _exit_when_abandoned(channel: int) -> None:
    """Whatever the worker is stuck in, it ends soon after its runner. Its bots then end too."""
    closed = select.poll()
    closed.register(channel, select.POLLHUP)
    closed.poll()
    signal.alarm(_EXIT_SECONDS)


async def _work(setup: Setup, incoming: Connection, outgoing: Connection, folder: str) -> None:
    async with hosting(
        setup.limits,
        logs=setup.logs,
        folder=folder,
        cores=setup.cores,
        parallel=setup.parallel,
        conditions=setup.conditions,
    ) as host:
        uplink = Uplink(incoming, outgoing, host.lobby)
        worker = Worker(setup, host, uplink.report)
        # Otherwise the collector walks all that was imported, again and again.
        gc.freeze()
        gc.set_threshold(_GARBAGE_THRESHOLD)
        try:
            uplink.report(Up(await host.listen(setup.listening) if setup.tokens else None))
        except InputError as error:
            uplink.report(Refused(str(error)))
            return
        finally:
            uplink.flush()
        loops = _send_status(worker, host, uplink), _obey(worker, host, uplink)
        tasks = [worker.failed, host.clock, *map(asyncio.ensure_future, loops)]
        done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in pending:
            task.cancel()
        patience = 0 if worker.is_busy else 1
        with host.lobby:
            worker.abandon()
        await host.pool.close(patience, for_good=not any(task.exception() for task in done))
        for task in done:
            task.result()


async def _send_status(worker: Worker, host: MatchHost, uplink: Uplink) -> None:
    while True:
        await asyncio.sleep(_STATUS_SECONDS)
        with host.lobby:
            worker.admit()  # a remote entrant's time to connect may have run out
            uplink.report(worker.status())


async def _obey(worker: Worker, host: MatchHost, uplink: Uplink) -> None:
    while orders := await uplink.orders():
        with host.lobby:
            for order in orders:
                worker.obey(order)
            worker.admit()
