"""Where the runner's thread meets the cluster's."""

import asyncio
import socket
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from arena.play.worker.messages import Order, Report


class WakeUp:
    """Wakes the runner. All channels share one, or a large cluster would use up our descriptors."""

    def __init__(self) -> None:
        self._reader, self._writer = socket.socketpair()
        self._reader.setblocking(False)
        self._writer.setblocking(False)

    def fileno(self) -> int:
        return self._reader.fileno()

    def signal(self) -> None:
        with suppress(OSError):
            self._writer.send(b"!")

    def clear(self) -> None:
        with suppress(BlockingIOError):
            self._reader.recv(4096)

    def close(self) -> None:
        self._reader.close()
        self._writer.close()


class DaskChannel:
    """The `Channel` to a referee on a Dask worker."""

    def __init__(self, wake_up: WakeUp) -> None:
        self._wake_up = wake_up
        self._loop = asyncio.get_running_loop()
        self._orders: deque[Order] = deque()
        self._reports: deque[list[Report] | None] = deque()
        self._has_orders = asyncio.Event()
        self.is_hung_up = False

    # The runner's end.

    def fileno(self) -> int:
        return self._wake_up.fileno()

    def send(self, orders: Sequence[Order]) -> None:
        self._orders.extend(orders)
        self._notify()

    def receive(self) -> list[Report] | None:
        self._wake_up.clear()
        reports = self._reports.popleft() if self._reports else []
        if self._reports:
            self._wake_up.signal()
        return reports

    def hang_up(self) -> None:
        self.is_hung_up = True
        self._notify()

    def close(self, patience: float) -> None:
        """It is the cluster that waits, for all of its channels at once."""
        self.hang_up()

    def _notify(self) -> None:
        with suppress(RuntimeError):  # the loop has ended, and `receive` says so
            self._loop.call_soon_threadsafe(self._has_orders.set)

    # The cluster's end.

    async def orders(self, patience: float) -> list[Order]:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await self._has_orders.wait()
        self._has_orders.clear()
        return [self._orders.popleft() for _ in range(len(self._orders))]

    def report(self, reports: list[Report] | None) -> None:
        """None says that the referee has gone."""
        self._reports.append(reports)
        self._wake_up.signal()
