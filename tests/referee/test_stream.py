"""The order of writes, with a peer that takes each only when the test lets it."""

import asyncio

import grpc

from referee.net.stream import Stream


class Peer:
    def __init__(self):
        self.writes = {}
        self.stream = Stream(self.write)

    async def write(self, message):
        self.writes[message] = asyncio.get_running_loop().create_future()
        await self.writes[message]

    async def take(self, message):
        self.writes[message].set_result(None)
        await asyncio.sleep(0)


def test_writes_begin_at_once_one_at_a_time_and_all_before_the_end():
    async def scenario():
        peer = Peer()
        peer.stream.send(b"1")
        peer.stream.send(b"2")
        assert not peer.writes
        peer.stream.flush()
        peer.stream.close()
        peer.stream.send(b"too late")
        assert list(peer.writes) == [b"1"]
        await peer.take(b"1")
        assert (list(peer.writes), peer.stream.drained.done()) == ([b"1", b"2"], False)
        await peer.take(b"2")
        assert (list(peer.writes), peer.stream.drained.done()) == ([b"1", b"2"], True)

    asyncio.run(scenario())


def test_a_failed_write_closes_the_stream():
    async def scenario():
        peer = Peer()
        peer.stream.send(b"1")
        peer.stream.send(b"2")
        peer.stream.flush()
        peer.writes[b"1"].set_exception(grpc.aio.InternalError())
        await asyncio.sleep(0)
        assert (peer.stream.closed.done(), peer.stream.drained.done()) == (True, True)
        assert list(peer.writes) == [b"1"]

    asyncio.run(scenario())
