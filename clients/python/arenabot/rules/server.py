"""The rules service on a socket."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeVar

import grpc
from google.protobuf.message import DecodeError, Message

from arenabot.awaiting import new_fast_loop
from arenabot.rules.errors import Refusal
from arenabot.rules.service import Rules
from arenabot.rules.warm_up import warm_up_all
from pyramidarena.v1 import rules_pb2 as pb
from referee.wire import sized_key

Result = TypeVar("Result")
_Context = grpc.aio.ServicerContext[bytes, bytes]

_SERVICE = pb.DESCRIPTOR.services_by_name["RulesService"].full_name
_NEVER = 2**31 - 1
_LONGEST_ERROR = 500
_OPTIONS = [
    ("grpc.so_reuseport", 0),  # or two services would share a port in silence
    ("grpc.max_receive_message_length", 1 << 20),
    ("grpc.enable_channelz", 0),
    # These would time out while a sandbox is paused.
    ("grpc.http2.bdp_probe", 0),
    ("grpc.keepalive_time_ms", _NEVER),
    ("grpc.http2.settings_timeout", _NEVER),
    ("grpc.server_handshake_timeout_ms", _NEVER),
    # gRPC would take calls that wait behind a long one for a sign of overload, and cancel them.
    ("grpc.server_max_unrequested_time_in_server", 24 * 3600),
]


def serve_during(address: str, work: Callable[[int], Coroutine[Any, Any, Result]]) -> Result:
    """Answer at `unix:PATH` or `HOST:PORT` until `work`, which is given the port, is done."""

    async def serve() -> Result:
        async with _serving(address) as port:
            return await work(port)

    warm_up_all()
    with asyncio.Runner(loop_factory=new_fast_loop) as runner:
        return runner.run(serve())


@asynccontextmanager
async def _serving(address: str) -> AsyncIterator[int]:
    handlers = _handlers(Rules())
    server = grpc.aio.server(options=_OPTIONS)
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(_SERVICE, handlers)])
    try:
        port = server.add_insecure_port(address)
    except RuntimeError:
        cause = "it is in use, or is not an address of this machine's"
        if address.startswith("unix:"):
            cause = "a socket needs a short, unused path in a folder that you can write to"
        raise OSError(f"can't listen at {address}: {cause}") from None
    await server.start()
    try:
        yield port
    finally:
        await server.stop(grace=None)


def _handlers(rules: Rules) -> dict[str, Any]:
    """With no serializers they get and give bytes, which Expand makes more quickly itself."""
    calls: dict[str, tuple[type[Message], Callable[[Any], Message | bytes]]] = {
        "start": (pb.StartRequest, rules.start),
        "imagine": (pb.ImagineRequest, rules.imagine),
        "redraw": (pb.RedrawRequest, rules.redraw),
        "advance": (pb.AdvanceRequest, rules.advance),
        "expand": (pb.ExpandRequest, rules.expand_encoded),
        "playouts": (pb.PlayoutsRequest, rules.playouts),
    }

    async def unary(name: str, data: bytes, context: _Context) -> bytes:
        kind, call = calls[name]
        try:
            return _encoded(call(_decoded(kind, data)))
        except Refusal as refusal:
            _refuse(context, refusal)
            return b""

    async def session(_: object, context: _Context) -> None:
        try:
            while isinstance(data := await context.read(), bytes):
                fields = _decoded(pb.SessionRequest, data).ListFields()
                if not fields:
                    raise Refusal(f"a SessionRequest must set one of {', '.join(calls)}")
                ((field, request),) = fields
                answer = _encoded(calls[field.name][1](request))
                await context.write(sized_key(field.number, len(answer)) + answer)
        except Refusal as refusal:
            _refuse(context, refusal)

    handlers: dict[str, Any] = {"Session": grpc.stream_stream_rpc_method_handler(session)}
    for name in calls:
        handlers[name.title()] = grpc.unary_unary_rpc_method_handler(partial(unary, name))
    return handlers


def _decoded(kind: type[Message], data: bytes) -> Message:
    try:
        return kind.FromString(data)
    except DecodeError:
        raise Refusal(f"these bytes are not a valid {kind.__name__}") from None


def _encoded(response: Message | bytes) -> bytes:
    return response if isinstance(response, bytes) else response.SerializeToString()


def _refuse(context: _Context, refusal: Refusal) -> None:
    context.set_code(refusal.code)
    context.set_details(str(refusal)[:_LONGEST_ERROR])  # clients drop a status that is too long
