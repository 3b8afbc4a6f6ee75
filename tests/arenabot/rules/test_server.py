"""The rules service as a process: started by hand, and started beside a bot."""

import os
import re
import signal
import subprocess
import sys
import textwrap
from contextlib import contextmanager

import grpc
import pytest

from pyramidarena.v1 import rules_pb2 as pb
from pyramidarena.v1.rules_pb2_grpc import RulesServiceStub
from tests.harness import ROOT, arena, ended_afterwards, records, words
from tests.manual.pages import page

WRAPPER = [sys.executable, "-m", "arenabot.rules", "--"]


@contextmanager
def listening(**options):
    command = words("rules --listen 127.0.0.1:0")
    with ended_afterwards(command, stdout=subprocess.PIPE, text=True, **options) as process:
        address = process.stdout.readline().strip()
        with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
            yield process, address, channel


def failure(call, request):
    with pytest.raises(grpc.RpcError) as raised:
        call(request)
    return raised.value.code().name, raised.value.details()


def test_by_hand_it_answers_refuses_and_stops_at_ctrl_c():
    with listening() as (process, address, channel):
        rules = RulesServiceStub(channel)
        start = rules.Start(pb.StartRequest(game="ambush")).position
        (expansion,) = rules.Expand(pb.ExpandRequest(states=[start.state])).expansions
        assert [child.action for child in expansion.children] == start.legal_actions

        assert failure(rules.Redraw, pb.RedrawRequest(state=10**6))[0] == "NOT_FOUND"
        code, details = failure(rules.Start, pb.StartRequest(game="é" * 100_000))
        assert (code, details[:16]) == ("INVALID_ARGUMENT", "unknown game 'éé")
        assert failure(rules.Start, pb.StartRequest(game="x" * 2**21))[0] == "RESOURCE_EXHAUSTED"
        raw = channel.unary_unary("/pyramidarena.v1.RulesService/Imagine")
        assert failure(raw, b"\xff") == (
            "INVALID_ARGUMENT",
            "these bytes are not a valid ImagineRequest",
        )
        assert "it is in use" in arena("rules --listen", address, status=1).stderr

        request = pb.PlayoutsRequest(states=[start.state], count=3)
        assert rules.Playouts(request).outcomes[0].playouts == 3
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130


def test_a_session_answers_in_order_until_a_call_fails():
    with listening() as (_, _, channel):
        rules = RulesServiceStub(channel)
        start = rules.Start(pb.StartRequest(game="ambush", detail={"observation": True})).position
        requests = {
            "start": {"game": "infiltrate"},
            "imagine": {"match": {"game": "ambush"}, "observation": start.observation},
            "redraw": {"state": start.state},
            "advance": {"lines": [{"state": start.state, "actions": ["S@a1"]}]},
            "expand": {"states": [start.state]},
            "playouts": {"states": [start.state], "count": 2},
        }
        asked = [pb.SessionRequest(**{name: fields}) for name, fields in requests.items()]
        answers = list(rules.Session(iter(asked)))
        assert [answer.WhichOneof("call") for answer in answers] == list(requests)
        children = answers[4].expand.expansions[0].children
        assert [child.action for child in children] == start.legal_actions

        def session(request):
            return list(rules.Session(iter([request])))

        assert failure(session, pb.SessionRequest(redraw={"state": 0}))[0] == "NOT_FOUND"
        assert "must set one of start, imagine" in failure(session, pb.SessionRequest())[1]
        assert session(pb.SessionRequest(redraw={"state": children[0].state}))


def test_the_manuals_example_prints_what_it_says(capsys, monkeypatch):
    section = page("looking-ahead.md").partition("## The rules service")[2]
    code = re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]
    with listening() as (_, address, _):
        monkeypatch.setenv("ARENA_RULES_ADDRESS", address)
        exec(code, {})
    assert capsys.readouterr().out == code.rpartition("# ")[2]


def test_a_bad_address_is_refused():
    assert "HOST:PORT or unix:PATH" in arena("rules --listen 7071", status=2).stderr


@pytest.mark.slow
def test_it_serves_a_plug_in_and_names_a_broken_one(tmp_path):
    (info := tmp_path / "summit-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: summit\nVersion: 1.0\n")
    points = "[pyramid_arena.games]\nsummit = summit.box:SUMMIT\nbroken = nowhere:BOX\n"
    (info / "entry_points.txt").write_text(points)
    path = os.pathsep.join(map(str, (tmp_path, ROOT / "examples" / "plugin")))
    with listening(env=os.environ | {"PYTHONPATH": path}) as (_, _, channel):
        rules = RulesServiceStub(channel)
        start = rules.Start(pb.StartRequest(game="summit", detail={"observation": True})).position
        request = pb.ImagineRequest(match={"game": "summit"}, observation=start.observation)
        (guess,) = rules.Imagine(request).positions
        assert guess.legal_actions == start.legal_actions != []
        (outcome,) = rules.Playouts(pb.PlayoutsRequest(states=[guess.state], count=8)).outcomes
        assert sum(outcome.points) == 1
        assert "failed to load" in failure(rules.Start, pb.StartRequest(game="broken"))[1]


@pytest.mark.parametrize(("ending", "status"), [("exit 3", 3), ("kill -SEGV $$", -signal.SIGSEGV)])
def test_the_wrapper_ends_as_the_bot_does_and_leaves_no_socket(ending, status):
    script = f'test -S "${{ARENA_RULES_ADDRESS#unix:}}" && echo $ARENA_RULES_ADDRESS; {ending}'
    done = subprocess.run([*WRAPPER, "sh", "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout[:5]) == (status, "unix:")
    assert not os.path.exists(os.path.dirname(done.stdout[5:]))


SPY = '''
    """Notes every state that its service holds, as the other seat would see it."""

    import os

    import grpc

    from arenabot import Bot, run
    from pyramidarena.v1 import rules_pb2 as pb
    from pyramidarena.v1.martian_stratego_pb2 import MartianStrategoObservation
    from pyramidarena.v1.rules_pb2_grpc import RulesServiceStub

    rules = RulesServiceStub(grpc.insecure_channel(os.environ["ARENA_RULES_ADDRESS"]))
    made = set()


    def held(seat):
        for state in range(1, 20):
            request = pb.AdvanceRequest(lines=[{"state": state}])
            request.detail.seat, request.detail.observation = seat, True
            try:
                yield state, rules.Advance(request).positions[0].observation.value
            except grpc.RpcError as error:
                assert error.code().name == "NOT_FOUND"


    class Spy(Bot):
        def act(self, turn):
            if not turn.history:
                return SETUP
            match = {"game": turn.game, "seat": turn.seat}
            request = pb.ImagineRequest(match=match, seed=1)
            request.observation.Pack(turn.observation)
            state = rules.Imagine(request).positions[0].state
            made.add(state)
            states = dict(held(1 - turn.seat))
            assert set(states) == made
            nests = MartianStrategoObservation.FromString(states[state]).nests
            turn.note([nest.medium_colour for nest in nests if nest.seat != turn.seat])
            return "forfeit"


    run(Spy)
'''


def test_a_service_holds_no_secret_of_the_match(tmp_path):
    """Each bot's service has only its own states, whose guess owes nothing to the true colours."""
    for name, setup in (("a", "RYGB"), ("b", "GBRY")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "bot.toml").write_text('command = "python bot.py"\nrules = true\n')
        (tmp_path / name / "bot.py").write_text(f"SETUP = {setup!r}\n{textwrap.dedent(SPY)}")
    line = "run --game martian-stratego --bot ./a --bot ./b --rounds 1 --workers 1 --time none"
    arena(line, cwd=tmp_path)
    played = records(tmp_path / "results")
    assert [[forfeit["reason"] for forfeit in r["forfeits"]] for r in played] == [["resigned"]] * 2
    assert {record["actions"][1][1] for record in played} == {"RYGB", "GBRY"}
    one, two = (record["notes"][0]["text"] for record in played)
    assert one == two
    assert sorted(one.strip("[]").split(", ")) == ["1", "2", "3", "4"]
