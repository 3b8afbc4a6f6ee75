"""The stream to the referee: dialling, the handshake, and dialling again after a drop."""

import asyncio
import os
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from queue import SimpleQueue

import grpc

from arenabot.awaiting import new_fast_loop
from pyramidarena.v1 import referee_pb2 as pb
from pyramidarena.v1.referee_pb2_grpc import RefereeServiceStub

Handler = Callable[[pb.PlayResponse], pb.PlayRequest]

_PROTOCOL_VERSION = 1
_REDIAL_SECONDS = 60
# Any other status is the work of the network, or of a proxy.
_VERDICTS = (
    grpc.StatusCode.UNAUTHENTICATED,
    grpc.StatusCode.FAILED_PRECONDITION,
    grpc.StatusCode.DEADLINE_EXCEEDED,
    grpc.StatusCode.INVALID_ARGUMENT,
    grpc.StatusCode.ABORTED,
)
_LARGEST_MESSAGE = 1 << 20
_EVENTS_THAT_FIT = 100  # even with the longest notes
_OPTIONS = [
    ("grpc.enable_http_proxy", 0),  # or http_proxy would capture loopback too
    ("grpc.max_receive_message_length", -1),
    ("grpc.enable_retries", 0),
    ("grpc.enable_channelz", 0),
    ("grpc.http2.lookahead_bytes", 1 << 20),  # a batch must not wait for more window
    ("grpc.http2.bdp_probe", 0),  # its pings would time out while a sandboxed bot is paused
]
_REMOTE_OPTIONS = [
    *_OPTIONS,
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
    # gRPC's own handling of `fork` breaks the open stream when a bot makes a pool of processes.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    hello = pb.PlayRequest()
    hello.events.add(
        hello=pb.Hello(protocol_version=_PROTOCOL_VERSION, token=token, capacity=capacity)
    )
    try:
        if address.startswith("unix:"):
            # Not asyncio.run, whose Ctrl-C would wait for a busy `act` to return.
            new_fast_loop().run_until_complete(_play_here(address, hello, handle))
        else:
            _Remote(address, hello, handle).keep_playing()
    except grpc.RpcError as error:
        raise SystemExit(_failure(address, error)) from None
    except KeyboardInterrupt:
        raise SystemExit(130) from None


async def _play_here(address: str, answers: pb.PlayRequest, handle: Handler) -> None:
    """With grpc.aio, which takes a tenth less time over a move."""
    async with grpc.aio.insecure_channel(address, _OPTIONS) as channel:
        stream = RefereeServiceStub(channel).Play()  # type: ignore[no-untyped-call]
        while True:
            try:
                for part in _in_parts(answers):
                    await stream.write(part)
            except (asyncio.InvalidStateError, grpc.aio.AioRpcError):
                pass  # the stream is over, and reading says why
            message = await stream.read()
            if not isinstance(message, pb.PlayResponse):
                return
            answers = handle(message)


class _Remote:
    """Not with grpc.aio, where a failed write hides the stream's status (grpc/grpc#36066)."""

    def __init__(self, address: str, hello: pb.PlayRequest, handle: Handler) -> None:
        self._address = address
        self._hello = hello
        self._handle = handle
        self._dropped: float | None = None

    def keep_playing(self) -> None:
        while True:
            try:
                with self._dial() as channel:
                    return self._play(channel)
            except grpc.RpcError as error:
                if error.code() in _VERDICTS:
                    raise
                if self._dropped is None:
                    self._dropped = time.monotonic()
                    failure = _failure(self._address, error)
                    print(f"{failure}\nTrying again for {_REDIAL_SECONDS} s.", file=sys.stderr)
                elif time.monotonic() > self._dropped + _REDIAL_SECONDS:
                    raise
            time.sleep(0.2)

    def _dial(self) -> grpc.Channel:
        tls = os.environ.get("ARENA_TLS")
        if not tls:
            return grpc.insecure_channel(self._address, _REMOTE_OPTIONS)
        try:
            roots = None if tls == "system" else Path(tls).read_bytes()
        except OSError as error:
            raise SystemExit(f"ARENA_TLS must be `system` or a certificate: {error}") from None
        credentials = grpc.ssl_channel_credentials(roots)
        return grpc.secure_channel(self._address, credentials, _REMOTE_OPTIONS)

    def _play(self, channel: grpc.Channel) -> None:
        outbox: SimpleQueue[pb.PlayRequest | None] = SimpleQueue()
        outbox.put(self._hello)
        stub = RefereeServiceStub(channel)  # type: ignore[no-untyped-call]
        try:
            for message in stub.Play(iter(outbox.get, None)):
                self._dropped = None
                for part in _in_parts(self._handle(message)):
                    outbox.put(part)
        finally:
            outbox.put(None)  # ends the thread that sends


def _in_parts(answers: pb.PlayRequest) -> Sequence[pb.PlayRequest]:
    """No message, one, or as many as the referee's limit on their size makes necessary."""
    events = answers.events
    if len(events) <= _EVENTS_THAT_FIT or answers.ByteSize() <= _LARGEST_MESSAGE:
        return (answers,) if events else ()
    starts = range(0, len(events), _EVENTS_THAT_FIT)
    return [pb.PlayRequest(events=events[start : start + _EVENTS_THAT_FIT]) for start in starts]


def _failure(address: str, error: grpc.RpcError) -> str:
    return f"Referee at {address}: {error.code().name}: {error.details()}"
