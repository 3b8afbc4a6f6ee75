"""A bare client, for bots that break the protocol in ways that the kit never would."""

import os
import queue

import grpc

from pyramidarena.v1 import referee_pb2 as pb


class Wire:
    def __init__(self, version=1):
        self._outbox = queue.SimpleQueue()
        options = [("grpc.enable_http_proxy", 0)]
        self._channel = grpc.insecure_channel(os.environ["ARENA_ADDRESS"], options)
        play = self._channel.stream_stream("/pyramidarena.v1.RefereeService/Play")
        self.stream = play(iter(self._outbox.get, None))
        self.say(hello=pb.Hello(protocol_version=version, token=os.environ["ARENA_TOKEN"]))

    def send(self, data):
        self._outbox.put(data)

    def say(self, **event):
        self.send(pb.PlayRequest(events=[pb.BotEvent(**event)]).SerializeToString())

    def reply(self, prompt, **changes):
        fields = {
            "match_id": prompt.match_id,
            "prompt_id": prompt.prompt_id,
            "action": prompt.legal_actions[0],
        }
        self.say(reply=pb.Reply(**fields | changes))

    def events(self):
        for data in self.stream:
            for event in pb.PlayResponse.FromString(data).events:
                if event.HasField("match_start"):
                    self.say(ready=pb.Ready(match_id=event.match_start.match_id))
                yield event

    def prompts(self):
        return (event.prompt for event in self.events() if event.HasField("prompt"))
