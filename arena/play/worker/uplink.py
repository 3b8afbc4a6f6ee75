"""A worker's end of its channel to the runner."""

import asyncio
import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection

from arena.model.results import Played
from arena.play.worker.messages import Order, Report
from referee.net.lobby import Lobby

_GATHER_SECONDS = 0.1
_LONGEST_WAIT_SECONDS = 0.15


class Uplink:
    """Reports go out in batches, from a thread, so that a slow runner never stops a clock.

    Each batch wakes the runner on some bot's core. So batches are few, and leave just after a
    match if they can, while the bots are getting ready for the next.
    """

    def __init__(self, incoming: Connection, outgoing: Connection, lobby: Lobby) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        self._lobby = lobby
        self._loop = asyncio.get_running_loop()
        self._reports: list[Report] = []
        self._sender = ThreadPoolExecutor(1)
        self._sent_at = self._loop.time() - _GATHER_SECONDS
        self._timer: asyncio.Handle | None = None

    def report(self, report: Report, urgent: bool = False) -> None:
        self._reports.append(report)
        is_due = isinstance(report, Played) and self._loop.time() > self._sent_at + _GATHER_SECONDS
        if urgent or is_due:
            self._send_in(0)
        elif self._timer is None:
            self._send_in(_LONGEST_WAIT_SECONDS)

    def flush(self) -> None:
        if self._timer:
            self._timer.cancel()
        with self._lobby:
            reports, self._reports, self._timer = self._reports, [], None
            self._sent_at = self._loop.time()
            # If the runner has gone, `orders` finds out.
            self._sender.submit(self._outgoing.send_bytes, pickle.dumps(reports))

    async def orders(self) -> list[Order]:
        """The next orders; none when the runner has hung up."""
        readable = asyncio.Event()
        self._loop.add_reader(self._incoming.fileno(), readable.set)
        try:
            await readable.wait()
        finally:
            self._loop.remove_reader(self._incoming.fileno())
        # uvloop makes a descriptor non-blocking, but the end of a long message is worth a wait.
        os.set_blocking(self._incoming.fileno(), True)
        try:
            with self._lobby:
                orders: list[Order] = self._incoming.recv()
        except (EOFError, OSError):
            return []
        return orders

    def _send_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, self.flush)
