"""The kit's `Player`, fed by hand."""

import subprocess
import sys

from arenabot import Bot
from arenabot.player import Player
from pyramidarena.v1 import referee_pb2 as pb


def start_and_prompt(*match_ids):
    message = pb.PlayResponse()
    for match_id in match_ids:
        message.events.add(match_start=pb.MatchStart(match_id=match_id, game="ambush", seats=2))
        message.events.add(prompt=pb.Prompt(match_id=match_id, legal_actions=["S@a1"]))
    return message


def replies(player, *match_ids):
    answers = player.handle(start_and_prompt(*match_ids))
    return [event.reply for event in answers.events if event.HasField("reply")]


class Fixed(Bot):
    def __init__(self, action):
        self.action = action

    def act(self, turn):
        return self.action


class Batched(Bot):
    def act(self, turn):
        raise AssertionError

    @classmethod
    def act_batch(cls, turns):
        return [f"one of {len(turns)}"] * len(turns)


def test_any_callable_makes_the_bots_and_each_class_gets_its_own_batch():
    bots = iter([Batched(), Fixed("S@b2"), Batched()])
    actions = [reply.action for reply in replies(Player(lambda: next(bots)), *"abc")]
    assert actions == ["one of 2", "S@b2", "one of 2"]


def test_errors_and_remarks_go_to_the_callbacks_and_nothing_is_printed(capsys):
    errors, remarks = [], []
    player = Player(lambda: "greedy", errors.append, remarks.append)
    (reply,) = replies(player, "a")
    player.handle(pb.PlayResponse(events=[pb.RefereeEvent(notice=pb.Notice(text="Too late."))]))
    assert reply.error.endswith("should make a Bot, but returned 'greedy'")
    assert [type(error) for error in errors] == [TypeError]
    assert remarks == ["Too late."]
    assert capsys.readouterr() == ("", "")


def test_a_bot_that_plays_in_process_loads_no_grpc():
    code = "import sys, arenabot.player; print('grpc' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
