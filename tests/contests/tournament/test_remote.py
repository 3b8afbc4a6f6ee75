"""Entrants that dial in, on loopback."""

import datetime
import ipaddress
import os
import re
import socket
import stat
import subprocess
import sys

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.harness import (
    ARENA,
    BROKEN,
    Run,
    arena,
    ended_afterwards,
    reasons_of,
    records,
    wait_for,
)

LINE = (
    "run --game ambush --bot me=remote --bot a=random --rounds 1 --listen 127.0.0.1:0 --workers 1"
)
RANDOM = [*ARENA, "bot", "random"]

# Plays one move, and dies on the next prompt.
DROPS = [sys.executable, str(BROKEN / "exits_mid_match.py")]
REMEMBERS = """\
from arenabot import Bot, run

class Remembers(Bot):
    def act(self, turn):
        print(len(turn.history))
        return turn.legal_actions[0]

run(Remembers)
"""


def invitation(run):
    found = wait_for(lambda: re.search(r"ARENA_ADDRESS=(\S+) ARENA_TOKEN=(\S+)", run.stderr))
    return os.environ | {"ARENA_ADDRESS": found[1], "ARENA_TOKEN": found[2]}


def dial(command, env):
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


def test_others_play_while_it_waits_and_its_token_is_private_and_stable(tmp_path):
    out = tmp_path / "results"
    with Run(f"{LINE} --bot b=random", cwd=tmp_path) as run:
        env = invitation(run)
        wait_for(lambda: len(records(out)) == 2 and "Waiting for me" in run.stderr)
        wrong = dial(RANDOM, env | {"ARENA_TOKEN": "guess"})
        assert (wrong.returncode, "UNAUTHENTICATED" in wrong.stderr) == (1, True)
    with Run(f"{LINE} --bot b=random", cwd=tmp_path) as run:
        again = invitation(run)
        assert again["ARENA_TOKEN"] == env["ARENA_TOKEN"]
        assert dial(RANDOM, again).returncode == 0
        assert run.wait() == 0
    assert reasons_of("me", out) == [None] * 4
    token = env["ARENA_TOKEN"].encode()
    (holder,) = [file for file in out.rglob("*") if file.is_file() and token in file.read_bytes()]
    assert stat.S_IMODE(holder.stat().st_mode) == 0o600


def test_a_bot_that_returns_in_mid_match_gets_its_prompt_and_history_again(tmp_path):
    with Run(f"{LINE} --time 100s", cwd=tmp_path) as run:
        env = invitation(run)
        assert dial(DROPS, env).returncode == 3
        returned = dial([sys.executable, "-c", REMEMBERS], env)
        assert run.wait() == 0
    assert reasons_of("me", tmp_path / "results") == [None] * 2
    assert returned.stdout.split()[0] in ("2", "3")


def test_one_that_never_comes_is_absent(tmp_path):
    (tmp_path / "cup.toml").write_text('[remote]\nwait = "0.3s"\n')
    arena(LINE, "cup.toml", cwd=tmp_path)
    assert reasons_of("me", tmp_path / "results") == ["absent"] * 2


@pytest.mark.slow
def test_a_late_remote_bot_has_its_grace_and_no_more(tmp_path):
    for grace, reasons in (("0s", ["timeout"] * 2), ("5s", ["illegal"] * 2)):
        (tmp_path / "cup.toml").write_text(f'[remote]\ngrace = "{grace}"\n')
        with Run(f"{LINE} --time 0.3s/move --out {grace}", "cup.toml", cwd=tmp_path) as run:
            dial([sys.executable, BROKEN / "late.py"], invitation(run))
            assert run.wait() == 0
        assert reasons_of("me", tmp_path / grace) == reasons


@pytest.mark.slow
def test_a_remote_bot_that_keeps_hanging_is_benched_like_any_other(tmp_path):
    with Run(f"{LINE} --time 0.25s/move --rounds 2", cwd=tmp_path) as run:
        dial([sys.executable, BROKEN / "never_answers.py"], invitation(run))
        assert run.wait() == 0
    assert reasons_of("me", tmp_path / "results") == ["timeout"] * 3 + ["benched"]


def test_a_port_in_use_is_an_error_before_any_match(tmp_path):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        done = arena(f"{LINE} --bot b=random --listen {address}", cwd=tmp_path, status=2)
    assert f"can't listen at {address}" in done.stderr
    assert records(tmp_path / "results") == []
    # With nothing played, the settings are still free to change.
    arena("run --game ambush --bot a=random --bot b=random --time 9s --workers 1", cwd=tmp_path)


def write_certificate(folder):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=arena")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / "cert.pem").write_bytes(certificate.public_bytes(pem))
    (folder / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    )


def test_tls(tmp_path):
    write_certificate(tmp_path)
    (tmp_path / "cup.toml").write_text('[remote]\ncertificate = "cert.pem"\nkey = "key.pem"\n')
    with Run(LINE, "cup.toml", cwd=tmp_path) as run:
        env = invitation(run)
        with ended_afterwards(RANDOM, env=env, stderr=subprocess.PIPE, text=True) as in_the_clear:
            assert any("UNAVAILABLE" in line for line in in_the_clear.stderr)
        assert dial(RANDOM, env | {"ARENA_TLS": str(tmp_path / "cert.pem")}).returncode == 0
        assert run.wait() == 0
    assert reasons_of("me", tmp_path / "results") == [None] * 2
