"""The baseline: a gRPC ping-pong between two processes, with no game, clock or store."""

import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from typing import Any, NamedTuple

import grpc
import uvloop

_PROMPT, _REPLY = bytes(300), bytes(20)
_WARM_UP = 500


class Bare(NamedTuple):
    moves_a_second: float
    median_ms: float


def bare_stream(seconds: float = 2) -> Bare:
    with tempfile.TemporaryDirectory() as folder:
        trips = uvloop.run(_serve(f"unix:{folder}/bare.sock", seconds))
    return Bare(len(trips) / sum(trips), statistics.median(trips) * 1000)


async def _serve(address: str, seconds: float) -> list[float]:
    trips: list[float] = []

    async def play(requests: AsyncIterator[bytes], context: Any) -> None:
        end = time.perf_counter() + seconds
        while (sent := time.perf_counter()) < end:
            await context.write(_PROMPT)
            await context.read()
            trips.append(time.perf_counter() - sent)

    server = grpc.aio.server()
    handler: Any = grpc.stream_stream_rpc_method_handler(play)
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler("Bare", {"Play": handler})]
    )
    server.add_insecure_port(address)
    await server.start()
    client = await asyncio.create_subprocess_exec(sys.executable, "-m", __name__, address)
    await client.wait()
    await server.stop(None)
    return trips[_WARM_UP:]


async def _answer(address: str) -> None:
    async with grpc.aio.insecure_channel(address) as channel:
        stream: Any = channel.stream_stream("/Bare/Play")()
        while isinstance(await stream.read(), bytes):
            await stream.write(_REPLY)


if __name__ == "__main__":
    uvloop.run(_answer(sys.argv[1]))
