"""The rules service on a socket."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import grpc
from google.protobuf.message import DecodeError, Message

from arenabot.rules.errors import Refusal
from arenabot.rules.service import Rules
from pyramidarena.v1 import rules_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["RulesService"].full_name

_NEVER = 2**31 - 1
_LONGEST_ERROR = 500
_OPTIONS = [
    ("grpc.so_reuseport", 0),  # or two services would share a port in silence
    ("grpc.max_receive_message_length", 1 << 20),
    ("grpc.enable_channelz", 0),
    # Pings would time out while a sandbox is paused.
    ("grpc.http2.bdp_probe", 0),
    ("grpc.keepalive_time_ms", _NEVER),
    ("grpc.http2.settings_timeout", _NEVER),
    ("grpc.server_handshake_timeout_ms", _NEVER),
]

_Call = Callable[[Any, grpc.ServicerContext], Message]


@contextmanager
def serving(address: str) -> Iterator[int]:
    """Answer at `unix:PATH` or `HOST:PORT`, in other threads. Gives the port."""
    rules = Rules()
    handlers = {
        "Start": _handler(pb.StartRequest, lambda request, _: rules.start(request)),
        "Imagine": _handler(pb.ImagineRequest, lambda request, _: rules.imagine(request)),
        "Redraw": _handler(pb.RedrawRequest, lambda request, _: rules.redraw(request)),
        "Advance": _handler(pb.AdvanceRequest, lambda request, _: rules.advance(request)),
        "Expand": _handler(pb.ExpandRequest, lambda request, _: rules.expand(request)),
        "Playouts": _handler(
            pb.PlayoutsRequest, lambda request, call: rules.playouts(request, call.is_active)
        ),
    }
    server = grpc.server(
        ThreadPoolExecutor(max_workers=1),
        [grpc.method_handlers_generic_handler(SERVICE, handlers)],
        options=_OPTIONS,
    )
    try:
        port = server.add_insecure_port(address)
    except RuntimeError:
        raise OSError(
            f"can't listen at {address}: it is in use, or is not an address of this machine's"
        ) from None
    server.start()
    try:
        yield port
    finally:
        server.stop(grace=None).wait()


def _handler(kind: type[Message], call: _Call) -> Any:
    def answer(data: bytes, context: grpc.ServicerContext) -> bytes:
        try:
            return call(kind.FromString(data), context).SerializeToString()
        except DecodeError:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, f"these bytes are no {kind.__name__}")
        except Refusal as refusal:
            # A client drops a status that is too long for its headers.
            context.abort(refusal.code, str(refusal)[:_LONGEST_ERROR])

    return grpc.unary_unary_rpc_method_handler(answer)
