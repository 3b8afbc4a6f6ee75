import re

from google.protobuf.struct_pb2 import Struct

from arenabot.bridge import lines
from arenabot.bridge.lookahead import QUESTIONS
from pyramidarena.v1 import referee_pb2 as pb
from pyramidarena.v1.ambush_pb2 import AmbushObservation
from pyramidarena.v1.pyramid_ball_pb2 import PyramidBallObservation
from tests.harness import ROOT
from tests.manual.pages import page


def seen(observation):
    prompt = pb.Prompt()
    prompt.observation.Pack(observation)
    return [line[4:] for line in lines.prompt_lines(prompt) if line.startswith("see ")]


def test_a_start():
    start = pb.MatchStart(
        match_id="m",
        game="g",
        seat=1,
        seats=3,
        options={"toss": {"flag": False}, "limit": {"number": 7}, "hills": {"text": "far off"}},
        time_control={"seconds": 1.001, "increment_seconds": 0.1},
        seed=2**53 - 1,
    )
    assert list(lines.start_lines(start)) == [
        *("match m", "game g", "seat 1", "seats 3"),
        *("option hills far off", "option limit 7", "option toss false"),
        *("clock 1001 100 bank", "seed 9007199254740991", "start"),
    ]


def test_a_prompt_whose_observation_is_unknown():
    prompt = pb.Prompt(
        prompt_id=4,
        observation={"type_url": "types/some.Position", "value": b"\x08\x01"},
        legal_actions=["M@c3", "two words", "5%"],
        seconds_left=[0.0019, 10],
        last_charge_seconds=0.0001,
    )
    assert list(lines.prompt_lines(prompt)) == [
        *("prompt 4", "observation some.Position", "encoded 0801", "time 1 10000"),
        *("charged 1", "complete false", "go M@c3 two%20words 5%25"),
    ]


def test_an_end():
    forfeits = [{"seat": 0, "reason": "crash", "detail": "a\nb"}, {"seat": 1, "reason": "memory"}]
    end = pb.MatchEnd(ranks=[2, 3, 1], scores=[0, 0, -1], forfeits=forfeits)
    assert list(lines.end_lines(end)) == [
        *("forfeit 0 crash a\\nb", "forfeit 1 memory", "scores 0 0 -1", "end 2 3 1"),
    ]


def test_an_observation_has_its_lists_counted_and_its_zeros_spelt():
    observation = AmbushObservation(stacks=[{"square": "c3", "pyramids": [3, 1]}], turn=2)
    assert seen(observation) == [
        *("stacks 1", "stacks.0.square c3", "stacks.0.seat 0", "stacks.0.pyramids 2"),
        *("stacks.0.pyramids.0 SIZE_LARGE", "stacks.0.pyramids.1 SIZE_SMALL"),
        *("stacks.0.strength 0", "players 0", "turn 2", "locked_coaster", "threats 0"),
    ]


def test_what_is_absent_has_no_line():
    assert not [line for line in seen(PyramidBallObservation()) if re.match("pause|toss_w", line)]
    present = seen(PyramidBallObservation(toss_winner=0, pause={}))
    assert {"toss_winner 0", "pause.programs 0"} <= set(present)


def test_a_map_is_a_list_of_pairs():
    observation = Struct(fields={"b": {"number_value": 0.5}, "a b": {"bool_value": True}})
    assert seen(observation) == [
        *("fields 2", "fields.0.key a b", "fields.0.value.bool_value true"),
        *("fields.1.key b", "fields.1.value.number_value 0.5"),
    ]


def test_the_manual_has_every_keyword():
    manual = page("line-protocol.md")
    source = (ROOT / "clients/python/arenabot/bridge/lines.py").read_text()
    keywords = set(re.findall(r'(?:yield |_line\(|lines, )f?"([a-z]+)', source))
    printed = {"ready", "error", "note", "value", "left", *QUESTIONS}
    assert keywords | printed == set(re.findall(r"^\| `([a-z]+)[ `]", manual, re.MULTILINE))


def test_parameters_come_before_the_start():
    start = pb.MatchStart(parameters={"depth": 3, "an edge": -0.25})
    given = [line for line in lines.start_lines(start) if line.startswith("parameter")]
    assert given == ["parameter an%20edge -0.25", "parameter depth 3"]


def test_chance_has_the_seat_minus_one():
    history = [pb.PlayedAction(seat=2**32 - 1, action="6")]
    assert list(lines.played_lines(history, 3)) == ["played 3 -1 6"]


def test_a_json_observation_comes_as_json_as_text_and_as_paths():
    data = r'{"at":[3,0],"a b.c":{"won":false,"say":"x\ny"},"none":null}'
    prompt = pb.Prompt()
    prompt.observation.Pack(pb.JsonObservation(json=data, text="one\ntwo"))
    assert list(lines.observation_lines(prompt.observation)) == [
        *("observation pyramidarena.v1.JsonObservation", f"json {data}", r"text one\ntwo"),
        *("see at 2", "see at.0 3", "see at.1 0"),
        *("see a%20b%2Ec.won false", r"see a%20b%2Ec.say x\ny"),
    ]
    assert seen(pb.JsonObservation(json="[7]")) == ["value 1", "value.0 7"]
