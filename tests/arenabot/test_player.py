"""The kit's `Player`, fed by hand."""

import asyncio
import subprocess
import sys

import pytest

from arenabot import Bot
from arenabot.player import Player
from pyramidarena.v1 import referee_pb2 as pb
from tests.arenabot.builtin.table import Chair, view_of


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


class Noting(Bot):
    def act(self, turn):
        turn.note("first", 1)
        turn.note({"depth": 2}, 0)
        turn.note("\ud800" + "x" * 5000)
        raise KeyError


def test_notes_add_up_and_outlive_an_exception():
    (reply,) = replies(Player(Noting, lambda error: None), "a")
    assert reply.note.startswith("first\n{'depth': 2}\n\\ud800xxx")
    assert (len(reply.note), reply.HasField("value"), reply.value) == (1000, True, 0)
    (plain,) = replies(Player(lambda: Fixed("S@a1")), "a")
    assert (plain.note, plain.HasField("value")) == ("", False)


class Meeting(Bot):
    """Its turns end only if they wait together, and in the loop in which it prepared."""

    async def prepare(self, match):
        Meeting.barrier = asyncio.Barrier(3)
        self.loop = asyncio.get_running_loop()

    async def act(self, turn):
        assert asyncio.get_running_loop() is self.loop
        place = await asyncio.wait_for(self.barrier.wait(), 60)
        turn.note("met")
        return "S@a1" if place else 1 / 0


class OwnLoop(Bot):
    def act(self, turn):
        return asyncio.run(asyncio.sleep(0, "S@b2"))


class AsyncBatch(Batched):
    @classmethod
    async def act_batch(cls, turns):
        return await asyncio.sleep(0, ["S@c3"] * len(turns))


@pytest.mark.parametrize("in_a_loop", [False, True])
def test_a_bot_may_use_asyncio(in_a_loop):
    def check():
        met = replies(Player(Meeting, lambda error: None), *"abc")
        assert sorted(reply.action or reply.error[:4] for reply in met) == ["S@a1", "S@a1", "Zero"]
        assert {reply.note for reply in met} == {"met"}
        assert replies(Player(OwnLoop), "a")[0].action == "S@b2"
        assert replies(Player(AsyncBatch), "a")[0].action == "S@c3"

    async def check_and_go_on():
        task = asyncio.current_task()
        check()
        await asyncio.sleep(0)
        assert asyncio.current_task() is task

    asyncio.run(check_and_go_on()) if in_a_loop else check()


def test_a_search_redraws_a_later_state_for_the_other_seat():
    view = view_of("martian-stratego", ())
    rules = view.game
    turn = Chair(lambda: Fixed(""), view, 0).turn(rules.play(rules.start(), "RYGB", "GBRY"))
    later = rules.advance(turn.imagine(), turn.legal_actions[0])
    guesses = {turn.redraw(later, 1) for _ in range(300)}
    assert len(guesses) == 24
    assert {view.encode(guess, 1) for guess in guesses} == {view.encode(later, 1)}
