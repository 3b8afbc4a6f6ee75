"""What a `Turn` says is the same in a bot's own process and in the referee's."""

import pytest

from arenabot import Bot
from arenabot.local import LocalSeat
from arenabot.player import Player
from arenabot.views import load_view
from pyramidarena.v1 import referee_pb2 as pb
from referee.match import Match
from referee.net.events import SeatEvents


class Keeper(Bot):
    def act(self, turn):
        self.turn = turn
        return turn.legal_actions[0]


@pytest.mark.parametrize(("seat", "given"), [(0, {}), (1, {"depth": 3.0, "edge": -0.5})])
def test_parameters_reach_their_own_seat_alone(seat, given):
    view, sent, local = load_view("ambush", ()), Keeper(), Keeper()
    match = Match(view.game, None, parameters=[{}, {"edge": -0.5, "depth": 3}])
    match.begin()
    events = SeatEvents("m", match, view, seat, 1)
    Player(lambda: sent).handle(pb.PlayResponse.FromString(events.start() + events.prompt(1)))
    LocalSeat(lambda: local, match, view, seat, 1, print).decide(["S@a1"], True)
    assert repr(sent.turn.parameters) == repr(local.turn.parameters) == repr(given)


def test_a_json_observation_and_chance_are_read_without_the_rules():
    bot, message = Keeper(), pb.PlayResponse()
    message.events.add(match_start=pb.MatchStart(match_id="m", game="elsewhere", seats=2))
    history = [pb.PlayedAction(seat=2**32 - 1, action="6")]
    prompt = pb.Prompt(match_id="m", legal_actions=["go"], history=history)
    prompt.observation.Pack(pb.JsonObservation(json='{"at":[6,0]}', text="six"))
    message.events.add(prompt=prompt)
    Player(lambda: bot).handle(message)
    assert (bot.turn.observation, bot.turn.observation_text) == ({"at": [6, 0]}, "six")
    assert bot.turn.history == [(-1, "6")]
