"""What every kit does for its author, against a referee that the tests speak for."""

import datetime
import ipaddress
import os
import socket
import subprocess
import tempfile
from contextlib import contextmanager

import grpc
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from google.protobuf.empty_pb2 import Empty

from pyramidarena.v1 import referee_pb2 as pb
from pyramidarena.v1.ambush_pb2 import AmbushObservation
from pyramidarena.v1.capture_the_flag_pb2 import CaptureTheFlagObservation
from pyramidarena.v1.infiltrate_pb2 import InfiltrateObservation
from pyramidarena.v1.martian_stratego_pb2 import MartianStrategoObservation
from pyramidarena.v1.pyramid_ball_pb2 import PyramidBallObservation
from tests.clients import kits
from tests.clients.puppet import PATIENCE, end, prompt, serving, wire
from tests.harness import ended_afterwards

OBSERVATIONS = {
    "ambush": AmbushObservation(stacks=[{"square": "here", "pyramids": [3, 1]}]),
    "capture-the-flag": CaptureTheFlagObservation(
        players=[{"pyramids": [{"space": "here", "q": -2}]}]
    ),
    "infiltrate": InfiltrateObservation(stacks=[{"square": "here"}]),
    "martian-stratego": MartianStrategoObservation(nests=[{"square": "here", "shown": True}]),
    "pyramid-ball": PyramidBallObservation(pause={"programs": [{"action": "here"}]}),
}


def launched(folder, address, **more):
    environment = os.environ | {"ARENA_ADDRESS": address, "ARENA_TOKEN": "secret"} | more
    command = kits.command_of(folder)
    return ended_afterwards(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True)


def ending(bot):
    log = bot.communicate(timeout=PATIENCE)[1]
    return bot.returncode, log


@contextmanager
def local(folder, **more):
    # pytest's own folders can be too long for a socket.
    with (
        tempfile.TemporaryDirectory() as short,
        serving(f"unix:{short}/socket") as referee,
        launched(folder, referee.address, **more) as bot,
    ):
        yield referee.accept(), bot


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


def test_a_local_bot_does_not_dial_again(probe, language):
    with local(probe(language)) as (stream, bot):
        stream.close(grpc.StatusCode.UNAVAILABLE, "gone home")
        status, log = ending(bot)
    assert (status, "gone home" in log, "Trying again" in log) == (1, True, False)


def test_a_remote_bot_dials_again_and_forgets_what_it_knew(probe, language):
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        proxy = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        proxies = dict.fromkeys(("http_proxy", "https_proxy", "HTTPS_PROXY", "grpc_proxy"), proxy)
        with socket.create_server(("127.0.0.1", 0)) as reserved:
            address = f"127.0.0.1:{reserved.getsockname()[1]}"
        with launched(probe(language), address, no_proxy="", NO_PROXY="", **proxies) as bot:
            assert any("Trying again" in line for line in bot.stderr)
            with serving(address) as referee:
                stream = referee.accept()
                stream.begin()
                assert stream.ask(prompt("history", history=[(0, "a")])).action == "0a,"
            with serving(address) as referee:
                stream = referee.accept()
                stream.begin()
                again = prompt("history", history=[(0, "a"), (1, "b")])
                assert stream.ask(again).action == "0a,1b,"
                stream.close(grpc.StatusCode.ABORTED, "a newer stream took over")
                status, log = ending(bot)
    assert (status, "a newer stream took over" in log) == (1, True)


def test_a_remote_bot_survives_a_cut_wire(probe, language):
    with (
        serving("127.0.0.1:0") as referee,
        socket.create_server(("127.0.0.1", 0)) as entrance,
        launched(probe(language), f"127.0.0.1:{entrance.getsockname()[1]}"),
    ):
        for _ in range(2):
            with wire(entrance, referee.address):
                stream = referee.accept()
                stream.begin()
                assert stream.ask(prompt("turns")).action == "1"


def self_signed(path):
    """Marked as an authority, as `openssl req -x509` would. Returns the server's credentials."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string(f"CN={path.stem}")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(loopback, critical=False)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    path.write_bytes(certificate.public_bytes(pem))
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    return grpc.ssl_server_credentials([(private, path.read_bytes())])


def test_tls_trusts_the_given_certificate_and_no_other(probe, language, tmp_path):
    right, wrong = tmp_path / "right.pem", tmp_path / "wrong.pem"
    self_signed(wrong)
    with serving("127.0.0.1:0", self_signed(right)) as referee:
        for trusted in (str(wrong), "system"):
            with launched(probe(language), referee.address, ARENA_TLS=trusted) as bot:
                assert any("Trying again" in line for line in bot.stderr)
        with launched(probe(language), referee.address, ARENA_TLS=str(tmp_path / "none")) as bot:
            status, log = ending(bot)
            assert (status, "ARENA_TLS must be" in log) == (1, True)
        with launched(probe(language), referee.address, ARENA_TLS=str(right)) as bot:
            stream = referee.accept()
            stream.begin()
            stream.close()
            assert ending(bot)[0] == 0


def test_started_by_hand_it_says_how_to_start_it(probe, language):
    with launched(probe(language), "") as bot:
        status, log = ending(bot)
    assert (status, "arena run" in log, "ARENA_TOKEN" in log) == (2, True, True)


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
