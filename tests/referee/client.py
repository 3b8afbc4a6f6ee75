"""A real server and real gRPC streams, in one event loop."""

import asyncio
from contextlib import asynccontextmanager

import grpc

from pyramidarena.v1 import referee_pb2 as pb
from pyramidarena.v1.referee_pb2_grpc import RefereeServiceStub
from referee.net.lobby import Lobby
from referee.net.server import serving


@asynccontextmanager
async def referee():
    lobby = Lobby()
    async with (
        serving(lobby, "127.0.0.1:0") as port,
        grpc.aio.insecure_channel(f"127.0.0.1:{port}", [("grpc.enable_http_proxy", 0)]) as channel,
    ):
        timekeeper = asyncio.create_task(lobby.keep_time())
        yield lobby, channel
        timekeeper.cancel()


async def say(stream, **event):
    await stream.write(pb.PlayRequest(events=[pb.BotEvent(**event)]))


async def hello(channel, token, version=1):
    stream = RefereeServiceStub(channel).Play()
    await say(stream, hello=pb.Hello(protocol_version=version, token=token))
    return stream
