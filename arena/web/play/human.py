"""The person's seat: an ordinary gRPC client, whose answers come from a browser."""

import asyncio
from contextlib import suppress

import grpc

from pyramidarena.v1 import referee_pb2 as pb
from pyramidarena.v1.referee_pb2_grpc import RefereeServiceStub
from referee.net.session import PROTOCOL_VERSION


class Human:
    def __init__(self) -> None:
        self.prompt: pb.Prompt | None = None
        """The decision that the person owes."""
        self._outbox: asyncio.Queue[pb.BotEvent] = asyncio.Queue()

    def answer(self, action: str) -> None:
        prompt, self.prompt = self.prompt, None
        if prompt is not None:
            reply = pb.Reply(match_id=prompt.match_id, prompt_id=prompt.prompt_id, action=action)
            self._outbox.put_nowait(pb.BotEvent(reply=reply))

    async def attend(self, address: str, token: str) -> None:
        """Stay connected until the referee ends the stream."""
        hello = pb.Hello(protocol_version=PROTOCOL_VERSION, token=token)
        self._outbox.put_nowait(pb.BotEvent(hello=hello))
        async with grpc.aio.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
            stream = RefereeServiceStub(channel).Play()  # type: ignore[no-untyped-call]
            writer = asyncio.create_task(self._write(stream))
            try:
                # If the stream breaks, the referee forfeits the seat, and the page says so.
                with suppress(grpc.aio.AioRpcError):
                    async for message in stream:
                        for event in message.events:
                            self._hear(event)
            finally:
                writer.cancel()

    async def _write(self, stream: "grpc.aio.StreamStreamCall[pb.PlayRequest, object]") -> None:
        with suppress(grpc.aio.AioRpcError, asyncio.InvalidStateError):
            while True:
                await stream.write(pb.PlayRequest(events=[await self._outbox.get()]))

    def _hear(self, event: pb.RefereeEvent) -> None:
        if event.HasField("match_start"):
            self._outbox.put_nowait(
                pb.BotEvent(ready=pb.Ready(match_id=event.match_start.match_id))
            )
        elif event.HasField("prompt"):
            self.prompt = event.prompt
        elif event.HasField("match_end"):
            self.prompt = None
