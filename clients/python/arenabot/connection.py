"""The stream to the referee: dialling, the handshake, and dialling again after a drop."""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import grpc

from pyramidarena.v1 import referee_pb2 as pb
from pyramidarena.v1.referee_pb2_grpc import RefereeServiceStub

Handler = Callable[[pb.PlayResponse], pb.PlayRequest]

_PROTOCOL_VERSION = 1
_REDIAL_SECONDS = 60
_OPTIONS = [
    ("grpc.enable_http_proxy", 0),  # or http_proxy would capture loopback too
    ("grpc.max_receive_message_length", -1),
    ("grpc.enable_retries", 0),
    ("grpc.enable_channelz", 0),
    ("grpc.http2.lookahead_bytes", 1 << 20),  # a batch must not wait for more window
    ("grpc.http2.bdp_probe", 0),  # its pings would time out while a sandboxed bot is paused
]
_REMOTE_OPTIONS = [
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.use_local_subchannel_pool", 1),  # a new channel starts without the old one's back-off
]


def play(handle: Handler, capacity: int) -> None:
    """Pass each of the referee's messages to `handle`, until the referee ends the stream."""
    address, token = os.environ.get("ARENA_ADDRESS"), os.environ.get("ARENA_TOKEN")
    if not address or not token:
        print(
            "A bot is started by the arena: try `arena run --game ambush --bot YOUR_BOT --bot "
            "random`.\nTo play as a remote entrant, set ARENA_ADDRESS and ARENA_TOKEN.",
            file=sys.stderr,
        )
        raise SystemExit(2)
    hello = pb.Hello(protocol_version=_PROTOCOL_VERSION, token=token, capacity=capacity)
    try:
        from uvloop import new_event_loop
    except ImportError:
        loop = asyncio.new_event_loop()
    else:
        loop = new_event_loop()
    try:
        # Not asyncio.run, whose Ctrl-C would wait for a busy `act` to return.
        failure = loop.run_until_complete(_Connection(address, hello, handle).keep_playing())
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    if failure:
        raise SystemExit(failure)


class _Connection:
    def __init__(self, address: str, hello: pb.Hello, handle: Handler) -> None:
        self._address = address
        self._hello = hello
        self._handle = handle
        self._remote = not address.startswith("unix:")
        self._dropped: float | None = None

    async def keep_playing(self) -> str | None:
        """Returns what went wrong, if anything did."""
        while True:
            try:
                async with self._dial() as channel:
                    await self._play(channel)
            except grpc.aio.AioRpcError as error:
                failure = f"Referee at {self._address}: {error.code().name}: {error.details()}"
                if not self._remote or error.code() != grpc.StatusCode.UNAVAILABLE:
                    return failure
                if self._dropped is None:
                    self._dropped = time.monotonic()
                    print(f"{failure}\nTrying again for {_REDIAL_SECONDS} s.", file=sys.stderr)
                elif time.monotonic() > self._dropped + _REDIAL_SECONDS:
                    return failure
                await asyncio.sleep(0.2)
            else:
                return None

    def _dial(self) -> grpc.aio.Channel:
        options = _OPTIONS + _REMOTE_OPTIONS if self._remote else _OPTIONS
        tls = os.environ.get("ARENA_TLS") if self._remote else None
        if not tls:
            return grpc.aio.insecure_channel(self._address, options)
        try:
            roots = None if tls == "system" else Path(tls).read_bytes()
        except OSError as error:
            raise SystemExit(f"ARENA_TLS must be `system` or a certificate: {error}") from None
        return grpc.aio.secure_channel(self._address, grpc.ssl_channel_credentials(roots), options)

    async def _play(self, channel: grpc.aio.Channel) -> None:
        stream = RefereeServiceStub(channel).Play()  # type: ignore[no-untyped-call]
        answers = pb.PlayRequest(events=[pb.BotEvent(hello=self._hello)])
        while True:
            if answers.events:
                # If the stream is over, reading says why.
                with suppress(asyncio.InvalidStateError, grpc.aio.AioRpcError):
                    await stream.write(answers)
            message = await stream.read()
            if not isinstance(message, pb.PlayResponse):
                return
            self._dropped = None
            answers = self._handle(message)
