"""How every kit dials the referee, and when it dials again."""

import datetime
import ipaddress
import socket

import grpc
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.clients.nginx import free_address, nginx
from tests.clients.puppet import prompt, serving, wire
from tests.clients.running import ending, launched, local


def test_a_local_bot_does_not_dial_again(probe, language):
    with local(probe(language)) as (stream, bot):
        stream.close(grpc.StatusCode.UNAVAILABLE, "gone home")
        status, log = ending(bot)
    assert (status, "gone home" in log, "Trying again" in log) == (1, True, False)


def test_a_remote_bot_dials_again_and_forgets_what_it_knew(probe, language):
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        proxy = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        proxies = dict.fromkeys(("http_proxy", "https_proxy", "HTTPS_PROXY", "grpc_proxy"), proxy)
        address = free_address()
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


def test_a_remote_bot_survives_a_wire_that_is_cut_while_it_thinks(probe, language, tmp_path):
    with (
        serving("127.0.0.1:0") as referee,
        socket.create_server(("127.0.0.1", 0)) as entrance,
        launched(probe(language), f"127.0.0.1:{entrance.getsockname()[1]}") as bot,
    ):
        with wire(entrance, referee.address):
            stream = referee.accept()
            stream.begin()
            stream.say(prompt("wait", str(tmp_path / "cut")))
            assert "thinking\n" in bot.stderr
        (tmp_path / "cut").touch()
        with wire(entrance, referee.address):
            stream = referee.accept()
            stream.begin()
            assert stream.ask(prompt("turns")).action == "1"


def test_a_remote_bot_dials_again_after_any_status_but_the_referees_own(probe, language):
    codes = grpc.StatusCode
    with serving("127.0.0.1:0") as referee, launched(probe(language), referee.address) as bot:
        for code in (codes.INTERNAL, codes.UNKNOWN, codes.CANCELLED, codes.RESOURCE_EXHAUSTED):
            referee.accept().close(code, "said a proxy")
        referee.accept().close(codes.INVALID_ARGUMENT, "it broke the protocol")
        status, log = ending(bot)
    assert (status, "it broke the protocol" in log) == (1, True)


@pytest.mark.parametrize("timeout", ["grpc_read_timeout", "client_body_timeout"])
def test_a_waiting_bot_outlasts_the_patience_of_nginx(probe, language, timeout, tmp_path):
    """Both are a minute unless they are set."""
    folder = probe(language)
    with (
        serving("127.0.0.1:0") as referee,
        nginx(referee.address, f"{timeout} 500ms;", tmp_path) as address,
        launched(folder, address) as bot,
    ):
        referee.accept()
        assert any("Trying again" in line for line in bot.stderr)
        assert referee.accept().hello.token == "secret"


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
