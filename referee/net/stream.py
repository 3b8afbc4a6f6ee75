"""How messages leave for a bot: over its gRPC stream, or by a call."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple, Protocol

import grpc

_MOST_UNREAD = 1024

_Write = Coroutine[asyncio.Future[Any], None, None]


class Status(NamedTuple):
    code: grpc.StatusCode = grpc.StatusCode.OK
    details: str = ""


class Outlet(Protocol):
    @property
    def is_clogged(self) -> bool: ...
    def send(self, message: bytes) -> None: ...
    def flush(self) -> None: ...
    def close(self, code: grpc.StatusCode, details: str) -> None: ...


class LocalOutlet:
    """For a player with no gRPC. It is called on the loop's next round, off the referee's time."""

    is_clogged = False

    def __init__(self, deliver: Callable[[bytes], None]) -> None:
        self._deliver = deliver

    def send(self, message: bytes) -> None:
        asyncio.get_running_loop().call_soon(self._deliver, message)

    def flush(self) -> None:
        """Nothing waits to be written."""

    def close(self, code: grpc.StatusCode, details: str) -> None:
        """There is no connection to end."""


class Stream:
    """Sending never waits: a write stalls when the bot stops reading, and must stall no other."""

    def __init__(self, write: Callable[[bytes], _Write]) -> None:
        loop = asyncio.get_running_loop()
        self.closed: asyncio.Future[Status] = loop.create_future()
        # Done when it is closed, and nothing more can be written.
        self.drained: asyncio.Future[None] = loop.create_future()
        self._write = write
        self._outbox: deque[bytes] = deque()
        self._writing: _Write | None = None

    @property
    def is_clogged(self) -> bool:
        return len(self._outbox) > _MOST_UNREAD

    def send(self, message: bytes) -> None:
        """It leaves at the next `flush`."""
        if not self.closed.done():
            self._outbox.append(message)

    def flush(self) -> None:
        if self._writing is None:
            self._write_on()

    def close(self, code: grpc.StatusCode = grpc.StatusCode.OK, details: str = "") -> None:
        """End the stream, after what has been sent."""
        if not self.closed.done():
            self.closed.set_result(Status(code, details))
        self.flush()

    def abandon(self) -> None:
        """Close it, and write no more."""
        self._outbox.clear()
        self.close()

    def _write_on(self, finished: object = None) -> None:
        # Stepped by hand, since a task would not begin until the loop's next round, and that wait
        # is a twentieth of a move.
        while self._writing or self._outbox:
            self._writing = self._writing or self._write(self._outbox.popleft())
            try:
                self._writing.send(None).add_done_callback(self._write_on)
            except StopIteration:
                self._writing = None
            except Exception:  # gRPC has many for a dead stream, and none may reach another bot
                self._writing = None
                self.abandon()
            else:
                return
        if self.closed.done() and not self.drained.done():
            self.drained.set_result(None)
