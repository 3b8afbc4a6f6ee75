"""What bots are charged for, with injected time in place of the network and the wall clock."""

import pytest

from pyramidarena.v1 import referee_pb2 as pb
from referee.clock import MILLISECOND as MS
from referee.clock import parse_time_control
from referee.match import Match
from referee.net.lobby import Lobby
from referee.net.stopwatch import Stopwatch
from referee.registry import game_box, load_game


class Room:
    """A lobby whose time passes only when told to."""

    def __init__(self):
        self.time = 0
        self.lobby = Lobby(ready_limit=5000 * MS, stopwatch=Stopwatch(lambda: self.time))
        self.closed = []

    def wait(self, milliseconds):
        for _ in range(milliseconds // 10):
            self.time += 10 * MS
            self.lobby.tick()

    def seat(self, bots, game="ambush", time="1s+0s", match_id="m"):
        rules = load_game(game)
        self.view = game_box(game).view(rules)
        match = Match(rules, parse_time_control(time))
        sessions = [bot.session for bot in bots]
        return self.lobby.seat(match_id, match, self.view, sessions, [1, 2], self.closed.append)

    def begin(self, game="ambush", time="1s+0s", **kind):
        bots = Client(self, **kind), Client(self, **kind)
        table = self.seat(bots, game, time)
        for bot in bots:
            bot.ready()
        return table, *bots


class Client:
    """Stands in for a stream."""

    is_clogged = False
    thinks_at_once = 0

    def __init__(self, room, **kind):
        self.room = room
        self.events = []
        self.turns = []
        self.session = room.lobby.expect("bot", **kind)
        self.session.on_turn = self.turns.append
        with room.lobby:
            self.session.attach(self, pb.Hello(capacity=8))

    def send(self, data):
        self.events += pb.PlayResponse.FromString(data).events

    def flush(self):
        self.room.time += self.thinks_at_once

    def close(self, code, details):
        self.status = code, details

    def got(self, kind):
        return [getattr(event, kind) for event in self.events if event.HasField(kind)]

    def say(self, **event):
        with self.room.lobby:
            self.session.receive(pb.PlayRequest(events=[pb.BotEvent(**event)]))

    def ready(self, match_id="m"):
        self.say(ready=pb.Ready(match_id=match_id))

    def answer(self, action=None, prompt=None):
        prompt = prompt or self.got("prompt")[-1]
        action = action or prompt.legal_actions[0]
        self.say(
            reply=pb.Reply(match_id=prompt.match_id, prompt_id=prompt.prompt_id, action=action)
        )

    def drop(self):
        with self.room.lobby:
            self.session.detach(self, "disconnect", "closed")


@pytest.fixture
def room():
    return Room()


def reasons(table):
    return [(forfeit.seat, forfeit.reason) for forfeit in table.match.forfeits]


def test_getting_ready_is_off_the_clock(room):
    first, second = Client(room), Client(room)
    table = room.seat([first, second])
    first.ready()
    room.wait(4000)
    second.ready()
    room.wait(30)
    first.answer()
    assert table.match.time_left == [970 * MS, 1000 * MS]


def test_getting_ready_has_a_limit(room):
    first, second = Client(room), Client(room)
    table = room.seat([first, second])
    second.ready()
    room.wait(5010)
    assert reasons(table) == [(0, "timeout")]


def test_the_referee_s_own_work_is_off_the_clock(room):
    table, first, _ = room.begin()
    room.wait(20)
    with room.lobby:
        room.time += 5000 * MS
    first.answer()
    assert table.match.last_charge[0] == 20 * MS


def test_a_bot_that_gets_the_processor_during_the_write_is_on_the_clock(room):
    table, first, second = room.begin()
    second.thinks_at_once = 7 * MS
    first.answer()
    second.answer()
    assert table.match.last_charge == [0, 7 * MS]


def test_a_hiccup_of_the_referee_is_not_charged(room):
    table, first, _ = room.begin(time="50ms/move")
    room.time += 400 * MS
    first.answer()
    assert (reasons(table), table.match.last_charge[0]) == ([], 10 * MS)


def test_a_stall_of_the_referee_calls_the_match_off(room):
    table, first, _ = room.begin()
    room.time += 3000 * MS
    first.answer()
    assert (room.closed, reasons(table)) == ([table], [])
    assert "held up for 3.0 s" in table.called_off
    assert list(first.got("match_end")[0].ranks) == []
    assert first.session.fault is None


def test_a_fault_of_the_referee_calls_the_match_off(room):
    table, first, second = room.begin()
    room.view.encode = lambda state, seat: 1 // 0
    first.answer()
    assert "ZeroDivisionError" in table.called_off
    assert (reasons(table), second.got("prompt")) == ([], [])


def test_a_late_reply_is_dropped_with_a_notice_and_is_never_the_next_move(room):
    table, first, second = room.begin("pyramid-ball", "1s/move")
    second.answer(".../.../...")
    room.wait(1010)
    old, _ = first.got("prompt")
    first.answer("nnn/nnn/nnn", old)
    first.answer("e../.../...")
    second.answer(".../.../...")
    assert [action for seat, action in table.match.actions if seat == 0] == ["foul", "e../.../..."]
    assert "dropped" in first.got("notice")[0].text


def test_bots_that_share_a_core_answer_a_secret_decision_in_turn(room):
    table, first, second = room.begin("pyramid-ball", takes_turns=True)
    room.wait(700)
    assert (second.got("prompt"), first.turns[-1], second.turns[-1]) == ([], True, False)
    first.answer(".../.../...")
    assert (first.turns[-1], second.turns[-1]) == (False, True)
    assert list(second.got("prompt")[0].seconds_left) == [1, 1]
    room.wait(600)
    second.answer(".../.../...")
    assert table.match.time_left == [300 * MS, 400 * MS]


def test_bots_with_cores_of_their_own_answer_a_secret_decision_at_once(room):
    _, first, second = room.begin("pyramid-ball")
    assert len(first.got("prompt")) == len(second.got("prompt")) == 1


def test_a_second_answer_forfeits_that_match_alone(room):
    table, first, second = room.begin(capacity=8)
    other = room.seat([first, second], match_id="other")
    first.answer()
    first.answer()
    second.ready("other")
    second.answer()
    assert (reasons(table), other.dropped) == ([(0, "protocol")], {})


def test_questions_gather_off_the_clock_while_a_bot_is_busy(room):
    first, second = Client(room, capacity=8), Client(room, capacity=8)
    with room.lobby:
        tables = [room.seat([first, second], match_id=name) for name in "xyz"]
    for bot in (first, second):
        for name in "xyz":
            bot.ready(name)
    room.wait(300)
    assert [prompt.match_id for prompt in first.got("prompt")] == ["x"]
    first.answer()
    assert [prompt.match_id for prompt in first.got("prompt")] == ["x", "y", "z"]
    first.answer()
    assert [table.match.last_charge[0] for table in tables] == [300 * MS, 0, 0]


def test_a_batched_bot_prepares_and_tidies_up_off_every_clock(room):
    table, first, second = room.begin(capacity=8)
    first.answer()
    with room.lobby:
        short = room.seat([first, second], match_id="short")
        second.answer()
    assert (len(first.got("match_start")), len(first.got("prompt"))) == (2, 1)
    room.wait(3000)
    first.ready("short")
    first.answer()
    assert table.match.time_left[0] == 1000 * MS
    with room.lobby:
        short.call_off("a test")
    second.answer()
    assert first.got("match_end") == []
    first.answer("forfeit")
    assert [end.match_id for end in first.got("match_end")] == ["short", "m"]


def test_a_bot_whose_outbox_clogs_is_cut_off(room):
    table, first, second = room.begin()
    second.is_clogged = True
    first.answer()
    assert reasons(table) == [(1, "protocol")]


def test_a_remote_bot_s_clock_runs_while_it_is_away(room):
    table, first, _ = room.begin(remote=True)
    first.drop()
    room.wait(600)
    with room.lobby:
        first.session.attach(first, pb.Hello())
    first.ready()
    first.answer()
    assert (len(first.got("prompt")), table.match.time_left[0]) == (2, 400 * MS)


@pytest.mark.parametrize("game", ["ambush", "pyramid-ball"])
def test_a_remote_bot_that_stays_away_has_disconnected(room, game):
    table, first, second = room.begin(game, remote=True)
    if second.got("prompt"):
        second.answer()
    first.drop()
    room.wait(1010)
    assert reasons(table) == [(0, "disconnect")]


def test_only_the_bot_that_forfeited_is_told_the_detail(room):
    _, first, second = room.begin("martian-stratego")
    first.answer("RYGG")
    second.answer()
    assert "RYGG" in first.got("match_end")[0].forfeits[0].detail
    assert "RYGG" not in str(second.events)


@pytest.mark.parametrize("field", ["action", "error", "match_id"])
def test_a_token_that_a_bot_lets_slip_is_not_recorded(room, field):
    table, first, _ = room.begin()
    reply = {"match_id": "m", "prompt_id": first.got("prompt")[-1].prompt_id}
    first.say(reply=reply | {field: f"bad config {first.session.token}"})
    assert "bad config [token]" in table.match.forfeits[0].detail
