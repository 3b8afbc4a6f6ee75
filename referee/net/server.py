"""The gRPC server: the handshake, and one reader for each bot's stream."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from pyramidarena.v1 import referee_pb2 as pb
from referee.net.lobby import Lobby
from referee.net.session import PROTOCOL_VERSION, Session
from referee.net.stream import Stream

SERVICE = pb.DESCRIPTOR.services_by_name["RefereeService"].full_name
HELLO_SECONDS = 10

_MEBIBYTE = 1 << 20
_NEVER = 2**31 - 1
_OPTIONS = [
    ("grpc.so_reuseport", 0),  # or two referees would share a port in silence
    # Well above our own limit: gRPC ends the stream without telling us why.
    ("grpc.max_receive_message_length", 64 * _MEBIBYTE),
    ("grpc.max_concurrent_streams", 8),
    ("grpc.http2.bdp_probe", 0),
    ("grpc.enable_channelz", 0),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
    ("grpc.server_handshake_timeout_ms", HELLO_SECONDS * 1000),
    ("grpc.max_connection_idle_ms", HELLO_SECONDS * 1000),
]
# A paused bot answers no pings, and nor does one that thinks on its only thread.
_LOCAL_OPTIONS = [("grpc.keepalive_time_ms", _NEVER), ("grpc.http2.settings_timeout", _NEVER)]
_REMOTE_OPTIONS = [
    ("grpc.keepalive_time_ms", 60_000),
    ("grpc.keepalive_timeout_ms", 300_000),
    ("grpc.http2.ping_timeout_ms", 300_000),
]

_Context = grpc.aio.ServicerContext[bytes, bytes]


class CannotListen(OSError):
    """The address is in use or not this machine's, or the certificate is no good."""


@asynccontextmanager
async def serving(
    lobby: Lobby, address: str, credentials: grpc.ServerCredentials | None = None
) -> AsyncIterator[int]:
    """Let the lobby's bots connect at `unix:PATH` or `HOST:PORT`. Gives the port."""
    local = address.startswith("unix:")
    server = grpc.aio.server(options=_OPTIONS + (_LOCAL_OPTIONS if local else _REMOTE_OPTIONS))

    async def play(requests: object, context: _Context) -> None:
        await _Call(lobby, context).run()

    # With no serializers we get bytes, and can tell a bot that they are not a message.
    handler: Any = grpc.stream_stream_rpc_method_handler(play)
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(SERVICE, {"Play": handler})]
    )
    checks = health.aio.HealthServicer()
    await checks.set(SERVICE, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    names = [SERVICE, health.SERVICE_NAME, reflection.SERVICE_NAME]
    reflection.enable_server_reflection(names, server)
    try:
        if credentials:
            port = server.add_secure_port(address, credentials)
        else:
            port = server.add_insecure_port(address)
    except RuntimeError:
        raise CannotListen(
            f"can't listen at {address}: the port is in use, or the address is not this machine's"
        ) from None
    await server.start()
    try:
        yield port
    finally:
        await server.stop(grace=0.2)


class _Call:
    """One call of `Play`."""

    def __init__(self, lobby: Lobby, context: _Context) -> None:
        self._lobby = lobby
        self._context = context
        self._stream = Stream(context.write)
        self._session: Session | None = None

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        # One reader for the life of the stream: a timeout around a read loses later messages.
        reader = loop.create_task(self._read())
        impatience = loop.call_later(HELLO_SECONDS, self._give_up)
        try:
            code, details = await self._stream.closed
            await asyncio.wait([self._stream.drained], timeout=1)
            self._context.set_code(code)
            self._context.set_details(details)
        finally:
            impatience.cancel()
            reader.cancel()
            self._stream.abandon()
            self._hang_up()

    def _give_up(self) -> None:
        if self._session is None:
            details = f"no Hello came within {HELLO_SECONDS} s"
            self._stream.close(grpc.StatusCode.DEADLINE_EXCEEDED, details)

    def _hang_up(self) -> None:
        if self._session:
            with self._lobby:
                self._session.detach(self._stream, "disconnect", "its stream to the referee closed")
        self._stream.close()

    async def _read(self) -> None:
        try:
            while isinstance(data := await self._context.read(), bytes):
                if self._stream.closed.done():
                    return
                with self._lobby:
                    self._receive(data)
        except (grpc.aio.BaseError, grpc.RpcError):
            pass
        self._hang_up()

    def _receive(self, data: bytes) -> None:
        if len(data) > _MEBIBYTE:
            self._refuse(f"it sent a message of {len(data):,} bytes, and the limit is 1 MiB")
            return
        try:
            message = pb.PlayRequest.FromString(data)
        except DecodeError:
            self._refuse("it sent bytes that are not a PlayRequest")
            return
        if self._session:
            self._session.receive(message)
        elif message.events and message.events[0].HasField("hello"):
            self._greet(message.events[0].hello)
        else:
            self._refuse("the first event of a stream must be Hello")

    def _refuse(self, detail: str) -> None:
        if self._session:
            self._session.detach(self._stream, "protocol", detail)
        self._stream.close(grpc.StatusCode.INVALID_ARGUMENT, detail)

    def _greet(self, hello: pb.Hello) -> None:
        session = self._lobby.sessions.get(hello.token)
        if session is None or session.fault:
            details = "this token is not known; send the value of ARENA_TOKEN in Hello"
            self._stream.close(grpc.StatusCode.UNAUTHENTICATED, details)
        elif hello.protocol_version != PROTOCOL_VERSION:
            details = (
                f"this referee speaks protocol version {PROTOCOL_VERSION}, and the bot asked for "
                f"{hello.protocol_version}; set Hello.protocol_version to {PROTOCOL_VERSION}, or "
                "make the bot again with this arena's `arena new`"
            )
            self._stream.close(grpc.StatusCode.FAILED_PRECONDITION, details)
            if not session.remote:
                session.fail("protocol", details)
        elif session.stream and not session.remote:
            self._refuse("a launched bot has one stream, and this token's is already open")
        else:
            self._session = session
            session.attach(self._stream, hello)
