"""Where the runner's thread meets the cluster's."""

import asyncio
import socket
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from arena.execution.worker.messages import Order, Report


class Bell:
    """Wakes the runner. All lines share one, or a large cluster would use up our descriptors."""

    def __init__(self) -> None:
        self._heard, self._rung = socket.socketpair()
        self._heard.setblocking(False)
        self._rung.setblocking(False)

    def fileno(self) -> int:
        return self._heard.fileno()

    def ring(self) -> None:
        with suppress(OSError):
            self._rung.send(b"!")

    def hush(self) -> None:
        with suppress(BlockingIOError):
            self._heard.recv(4096)

    def close(self) -> None:
        self._heard.close()
        self._rung.close()


class DaskChannel:
    """The `Line` to a referee on a Dask worker."""

    def __init__(self, bell: Bell) -> None:
        self._bell = bell
        self._loop = asyncio.get_running_loop()
        self._orders: deque[Order] = deque()
        self._reports: deque[list[Report] | None] = deque()
        self._called = asyncio.Event()
        self.is_hung_up = False

    # The runner's end.

    def fileno(self) -> int:
        return self._bell.fileno()

    def send(self, orders: Sequence[Order]) -> None:
        self._orders.extend(orders)
        self._call()

    def receive(self) -> list[Report] | None:
        self._bell.hush()
        reports = self._reports.popleft() if self._reports else []
        if self._reports:
            self._bell.ring()
        return reports

    def hang_up(self) -> None:
        self.is_hung_up = True
        self._call()

    def close(self, patience: float) -> None:
        """It is the cluster that waits, for all of its lines at once."""
        self.hang_up()

    def _call(self) -> None:
        with suppress(RuntimeError):  # the loop has ended, and `receive` says so
            self._loop.call_soon_threadsafe(self._called.set)

    # The cluster's end.

    async def orders(self, patience: float) -> list[Order]:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await self._called.wait()
        self._called.clear()
        return [self._orders.popleft() for _ in range(len(self._orders))]

    def report(self, reports: list[Report] | None) -> None:
        """None says that the referee has gone."""
        self._reports.append(reports)
        self._bell.ring()
