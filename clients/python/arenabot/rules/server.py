"""The rules service on a socket."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import grpc
from google.protobuf.message import DecodeError, Message

from arenabot.awaiting import new_fast_loop
from arenabot.rules.errors import Refusal
from arenabot.rules.service import Rules
from arenabot.rules.warm_up import warm_up_all
from pyramidarena.v1 import rules_pb2 as pb

Result = TypeVar("Result")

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
    rules = Rules()
    handlers = {
        "Start": _handler(pb.StartRequest, rules.start),
        "Imagine": _handler(pb.ImagineRequest, rules.imagine),
        "Redraw": _handler(pb.RedrawRequest, rules.redraw),
        "Advance": _handler(pb.AdvanceRequest, rules.advance),
        "Expand": _handler(pb.ExpandRequest, rules.expand_encoded),
        "Playouts": _handler(pb.PlayoutsRequest, rules.playouts),
    }
    server = grpc.aio.server(options=_OPTIONS)
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(_SERVICE, handlers)])
    try:
        port = server.add_insecure_port(address)
    except RuntimeError:
        raise OSError(
            f"can't listen at {address}: it is in use, or is not an address of this machine's"
        ) from None
    await server.start()
    try:
        yield port
    finally:
        await server.stop(grace=None)


def _handler(kind: type[Message], call: Callable[[Any], Message | bytes]) -> Any:
    async def answer(data: bytes, context: grpc.aio.ServicerContext[bytes, bytes]) -> bytes:
        try:
            response = call(kind.FromString(data))
        except DecodeError:
            code, text = grpc.StatusCode.INVALID_ARGUMENT, f"these bytes are no {kind.__name__}"
        except Refusal as refusal:
            code, text = refusal.code, str(refusal)
        else:
            return response if isinstance(response, bytes) else response.SerializeToString()
        context.set_code(code)
        context.set_details(text[:_LONGEST_ERROR])  # clients drop a status that is too long
        return b""

    return grpc.unary_unary_rpc_method_handler(answer)
