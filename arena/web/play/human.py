"""The person's seat. It is told what a bot would be, and its answers come from a browser."""

from pyramidarena.v1 import referee_pb2 as pb
from referee.net.lobby import Lobby


class Human:
    def __init__(self, lobby: Lobby, name: str) -> None:
        self.prompt: pb.Prompt | None = None
        """The decision that the person owes."""
        self.session = lobby.expect(name)
        self._lobby = lobby
        lobby.connect(self.session, self._hear)

    def answer(self, action: str) -> None:
        prompt, self.prompt = self.prompt, None
        if prompt is not None:
            reply = pb.Reply(match_id=prompt.match_id, prompt_id=prompt.prompt_id, action=action)
            self._say(pb.BotEvent(reply=reply))

    def _say(self, event: pb.BotEvent) -> None:
        with self._lobby:
            self.session.receive(pb.PlayRequest(events=[event]))

    def _hear(self, message: bytes) -> None:
        for event in pb.PlayResponse.FromString(message).events:
            if event.HasField("match_start"):
                self._say(pb.BotEvent(ready=pb.Ready(match_id=event.match_start.match_id)))
            elif event.HasField("prompt"):
                self.prompt = event.prompt
