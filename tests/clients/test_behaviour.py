"""What every kit does for its author, against a referee that the tests speak for."""

import pytest
from google.protobuf.empty_pb2 import Empty

from pyramidarena.v1 import referee_pb2 as pb
from pyramidarena.v1.ambush_pb2 import AmbushObservation
from pyramidarena.v1.capture_the_flag_pb2 import CaptureTheFlagObservation
from pyramidarena.v1.infiltrate_pb2 import InfiltrateObservation
from pyramidarena.v1.martian_stratego_pb2 import MartianStrategoObservation
from pyramidarena.v1.pyramid_ball_pb2 import PyramidBallObservation
from tests.clients import kits
from tests.clients.puppet import end, prompt, start
from tests.clients.running import ending, local

OBSERVATIONS = {
    "ambush": AmbushObservation(stacks=[{"square": "here", "pyramids": [3, 1]}]),
    "capture-the-flag": CaptureTheFlagObservation(
        players=[{"pyramids": [{"space": "here", "q": -2}]}]
    ),
    "infiltrate": InfiltrateObservation(stacks=[{"square": "here"}]),
    "martian-stratego": MartianStrategoObservation(nests=[{"square": "here", "shown": True}]),
    "pyramid-ball": PyramidBallObservation(pause={"programs": [{"action": "here"}]}),
}


def test_the_author_sees_each_game_typed(probe, language):
    with local(probe(language)) as (stream, _):
        assert (stream.hello.protocol_version, stream.hello.token) == (1, "secret")
        for game, observation in OBSERVATIONS.items():
            stream.begin(game=game)
            assert stream.ask(prompt("see", observation=observation)).action == "here"
            stream.say(end())


# The Python kit needs a plug-in installed, as it is beside the arena: see test_tournaments.
@pytest.mark.parametrize("language", [name for name in kits.LANGUAGES if name != "python"])
def test_an_unknown_observation_or_event_does_no_harm(probe, language):
    with local(probe(language)) as (stream, _):
        stream.begin(game="unheard-of")
        unknown = prompt("see", observation=Empty())
        unknown.prompt.observation.type_url += "ish"
        assert stream.ask(pb.RefereeEvent(), unknown).action == "unknown"


def test_a_match_has_its_own_bot_and_seed_and_clock(probe, language):
    with local(probe(language)) as (stream, _):
        drawn = []
        for seed in (2**53 - 1, 2**53 - 2, 2**53 - 1):
            stream.begin(seed=seed)
            drawn += [stream.ask(prompt("random")).action for _ in range(2)]
            assert stream.ask(prompt("time")).action == "none"
            assert 900 < int(stream.ask(prompt("time", seconds_left=[5, 1000])).action) <= 1000
            assert stream.ask(prompt("turns")).action == "5"
            stream.say(end())
    assert drawn[:2] == drawn[4:]
    assert len(set(drawn)) == 4


def test_time_left_follows_the_clock_that_is_charged(probe, language, tmp_path):
    clocks = {"seconds_left": [5, 10.9]}
    with local(probe(language)) as (stream, _):
        stream.begin()
        assert int(stream.ask(prompt("nap", **clocks)).action) >= 390
    charge = tmp_path / "charge"
    charge.write_bytes(bytes(8))
    with local(probe(language), ARENA_CLOCK=str(charge)) as (stream, _):
        stream.begin()
        # It answers only once its own work has moved its clock.
        assert int(stream.ask(prompt("nap", **clocks)).action) < 200
        charge.write_bytes((3 * 10**9).to_bytes(8, "little"))
        assert stream.ask(prompt("time", **clocks)).action == "7"


# The Python kit needs the game itself, as it has beside the arena: see test_any_game.
@pytest.mark.parametrize("language", [name for name in kits.LANGUAGES if name != "python"])
def test_the_author_sees_json_and_text_and_chance_and_parameters(probe, language):
    seen = pb.JsonObservation(json='{"text":"a\\nb","json":[1,null]}', text="é \\n\nsecond")
    with local(probe(language)) as (stream, _):
        stream.begin(game="dice", parameters={"greed": -2.5e-7, "other": 3})
        assert stream.ask(prompt("see", observation=seen)).action == seen.json
        reply = stream.ask(prompt("given", observation=seen, history=[(2**32 - 1, "6")]))
    assert (reply.action, reply.note, reply.value) == ("chance", seen.text, -2.5e-7)


def test_a_prompt_that_has_run_out_is_skipped_but_its_history_is_kept(probe, language):
    with local(probe(language)) as (stream, _):
        stream.begin()
        stale = prompt("turns", history=[(0, "a")])
        fresh = prompt("history", history=[(1, "foul"), (0, "?")], history_start=1)
        assert stream.ask(stale, fresh).action == "0a,1foul,0?,"
        assert stream.ask(prompt("turns", history_start=3)).action == "2"
        stream.say(prompt("turns", history_start=3), end())
        stream.begin()


def test_an_exception_costs_one_match_and_the_log_says_why(probe, language):
    with local(probe(language)) as (stream, bot):
        stream.begin()
        reply = stream.ask(prompt("fail"))
        assert (reply.action, "out of ideas" in reply.error) == ("", True)
        forfeits = [
            {"seat": 0, "reason": "memory"},
            {"seat": 1, "reason": "crash", "detail": "woe"},
        ]
        stream.say(pb.RefereeEvent(notice={"text": "mind the gap"}), end(forfeits=forfeits))
        stream.begin()
        assert stream.ask(prompt("turns")).action == "1"
        stream.close()
        status, log = ending(bot)
    assert status == 0
    assert "out of ideas" in log
    assert "Referee: mind the gap" in log
    assert "Referee: you forfeited match m (crash): woe" in log
    assert "(memory)" not in log


def test_a_note_goes_with_its_own_decision_alone(probe, language):
    with local(probe(language)) as (stream, _):
        stream.begin()
        reply = stream.ask(prompt("note"))
        assert (reply.action, reply.value) == ("noted", -2.5e-7)
        assert reply.note == "é \\n\nsecond\nthird"
        reply = stream.ask(prompt("essay"))
        assert (reply.action, reply.note) == ("written", "🔺" * 1000)
        assert not reply.HasField("value")
        reply = stream.ask(prompt("turns"))
        assert (reply.action, reply.note) == ("3", "")


@pytest.mark.parametrize("language", kits.GRPC_LANGUAGES)
def test_several_matches_are_kept_apart_and_share_the_clock(probe, language):
    with local(probe(language)) as (stream, _):
        assert stream.hello.capacity == 1024
        stream.say(*(start(match_id=name, seed=7) for name in "abcd"))
        assert [event.ready.match_id for event in stream.hear_all(4)] == list("abcd")

        def actions(*events, count):
            stream.say(*events)
            return {e.reply.match_id: e.reply.action for e in stream.hear_all(count)}

        first = actions(
            prompt("random", match_id="a", history=[(0, "x")]),
            prompt("random", match_id="b", history=[(0, "y")]),
            prompt("fail", match_id="c"),
            prompt("time", match_id="d", seconds_left=[5, 4000]),
            count=4,
        )
        assert (first["a"], first["c"]) == (first["b"], "")
        assert 900 < int(first["d"]) <= 1000
        second = actions(
            prompt("history", match_id="a", history=[(1, "z")], history_start=1),
            prompt("turns", match_id="b", history_start=1),
            prompt("turns", match_id="c"),
            prompt("time", match_id="d", seconds_left=[5, 3000]),
            end("c"),
            count=3,
        )
        assert 900 < int(second.pop("d")) <= 1000
        assert second == {"a": "0x,1z,", "b": "2"}


@pytest.mark.parametrize("language", kits.GRPC_LANGUAGES)
def test_a_large_batch_is_read_and_its_notes_fit_the_referees_limit(probe, language):
    names, padding = [str(number) for number in range(270)], "x" * 16_000
    with local(probe(language)) as (stream, _):
        stream.say(*(start(match_id=name) for name in names))
        stream.hear_all(len(names))
        # Over 4 MiB goes out, and over 1 MiB comes back.
        stream.say(*(prompt("essay", padding, match_id=name) for name in names))
        replies = [event.reply for event in stream.hear_all(len(names))]
    assert [(reply.match_id, len(reply.note)) for reply in replies] == [(n, 1000) for n in names]


def test_cpp_does_not_let_a_second_line_pass_for_the_next_answer(probe):
    with local(probe("cpp")) as (stream, _):
        stream.begin()
        assert stream.ask(prompt("lines")).error == "act returned more than one line"
        assert stream.ask(prompt("turns")).action == "2"


def test_java_loads_none_of_the_kit_on_the_clock(probe, tmp_path):
    loaded = tmp_path / "classes"
    with local(probe("java"), JAVA_TOOL_OPTIONS=f"-Xlog:class+load:file={loaded}") as (stream, _):
        for game, observation in OBSERVATIONS.items():
            stream.begin(game=game)
            before = loaded.read_text()
            stream.ask(prompt("see", observation=observation, history=[(0, "a")]))
            # Not the transport's jars: what Netty loads, and when, depends on its threads.
            for jar in ("/bot.jar", "/protobuf-java-"):
                assert jar in before
                assert jar not in loaded.read_text().removeprefix(before)
            stream.say(end())
