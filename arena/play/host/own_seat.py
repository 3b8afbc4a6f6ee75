"""A seat that is told what a bot would be, and is answered for: a person's, or a learner's."""

from collections.abc import Callable

from pyramidarena.v1 import referee_pb2 as pb
from referee.net.lobby import Lobby


class OwnSeat:
    def __init__(
        self, lobby: Lobby, name: str, on_prompt: Callable[[], None] = lambda: None
    ) -> None:
        self.prompt: pb.Prompt | None = None
        """The decision that it owes."""
        self.session = lobby.expect(name)
        self._lobby = lobby
        self._on_prompt = on_prompt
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
                self._on_prompt()
