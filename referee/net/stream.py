"""The sending half of one gRPC stream."""

import asyncio
from typing import NamedTuple

import grpc

_MOST_UNREAD = 1024


class Status(NamedTuple):
    code: grpc.StatusCode = grpc.StatusCode.OK
    details: str = ""


class Stream:
    """Sending never waits: a write stalls when the bot stops reading, and must stall no other."""

    def __init__(self) -> None:
        self.outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self.closed: asyncio.Future[Status] = asyncio.get_running_loop().create_future()

    @property
    def is_clogged(self) -> bool:
        return self.outbox.qsize() > _MOST_UNREAD

    def send(self, message: bytes) -> None:
        self.outbox.put_nowait(message)

    def close(self, code: grpc.StatusCode = grpc.StatusCode.OK, details: str = "") -> None:
        """End the stream, after what has been sent."""
        if not self.closed.done():
            self.closed.set_result(Status(code, details))
            self.outbox.put_nowait(None)
