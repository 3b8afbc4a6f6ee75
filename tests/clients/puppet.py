"""A referee that says only what a test tells it to, for what a real one seldom says."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from queue import Queue

import grpc
from google.protobuf.any_pb2 import Any

from pyramidarena.v1 import referee_pb2 as pb
from pyramidarena.v1.ambush_pb2 import AmbushObservation
from pyramidarena.v1.referee_pb2_grpc import add_RefereeServiceServicer_to_server

PATIENCE = 120
_prompt_ids = count(1)


def start(game="ambush", seed=1, match_id="m", **fields):
    match = pb.MatchStart(match_id=match_id, game=game, seat=1, seats=2, seed=seed, **fields)
    return pb.RefereeEvent(match_start=match)


def prompt(*legal, observation=None, history=(), match_id="m", **fields):
    packed = Any()
    packed.Pack(observation or AmbushObservation())
    return pb.RefereeEvent(
        prompt=pb.Prompt(
            match_id=match_id,
            prompt_id=next(_prompt_ids),
            observation=packed,
            legal_actions=legal,
            history=[pb.PlayedAction(seat=seat, action=action) for seat, action in history],
            **fields,
        )
    )


def end(match_id="m", **fields):
    return pb.RefereeEvent(match_end=pb.MatchEnd(match_id=match_id, ranks=[1, 2], **fields))


class Stream:
    def __init__(self, requests):
        self._requests = requests
        self.outbox = Queue()
        self.hello = self.hear()[0].hello

    def hear(self):
        return list(next(self._requests).events)

    def hear_all(self, count):
        """That many events, in however many messages."""
        events = []
        while len(events) < count:
            events += self.hear()
        return events

    def say(self, *events):
        self.outbox.put(pb.PlayResponse(events=events))

    def begin(self, **match):
        self.say(start(**match))
        (answer,) = self.hear()
        assert answer.ready.match_id == "m"
        return answer.ready

    def ask(self, *events):
        """The one reply to these events, of which the last is a prompt."""
        self.say(*events)
        (answer,) = self.hear()
        assert (answer.reply.match_id, answer.reply.prompt_id) == ("m", events[-1].prompt.prompt_id)
        return answer.reply

    def close(self, code=grpc.StatusCode.OK, details=""):
        self.outbox.put((code, details))


class Puppet:
    def __init__(self):
        self.address = None
        self._streams = Queue()

    def accept(self):
        stream = self._streams.get(timeout=PATIENCE)
        stream.say(pb.RefereeEvent(welcome=pb.Welcome(protocol_version=1, capacity=1)))
        return stream

    def Play(self, requests, context):
        stream = Stream(requests)
        context.add_callback(stream.close)
        self._streams.put(stream)
        while isinstance(message := stream.outbox.get(timeout=PATIENCE), pb.PlayResponse):
            yield message
        context.set_code(message[0])
        context.set_details(message[1])


@contextmanager
def serving(address, credentials=None):
    """At `unix:PATH` or `127.0.0.1:PORT`. Leaving cuts every connection."""
    as_the_referee = [("grpc.max_receive_message_length", 2**20)]
    puppet, server = Puppet(), grpc.server(ThreadPoolExecutor(4), options=as_the_referee)
    add_RefereeServiceServicer_to_server(puppet, server)
    if credentials:
        port = server.add_secure_port(address, credentials)
    else:
        port = server.add_insecure_port(address)
    puppet.address = address if address.startswith("unix:") else f"127.0.0.1:{port}"
    server.start()
    try:
        yield puppet
    finally:
        server.stop(grace=None).wait()


@contextmanager
def wire(entrance, address):
    """Joins the next caller at `entrance` to `address`. Leaving cuts it with no word of HTTP/2."""
    entrance.settimeout(PATIENCE)
    host, _, port = address.partition(":")
    with (
        entrance.accept()[0] as near,
        socket.create_connection((host, int(port))) as far,
        ThreadPoolExecutor(2) as carriers,
    ):
        carriers.submit(_carry, near, far)
        carriers.submit(_carry, far, near)
        try:
            yield
        finally:
            for side in (near, far):
                with suppress(OSError):
                    side.shutdown(socket.SHUT_RDWR)


def _carry(source, sink):
    while data := source.recv(65536):
        sink.sendall(data)
