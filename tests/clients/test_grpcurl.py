"""A client that knows the referee only by reflection."""

import json
import subprocess

from google.protobuf.json_format import ParseDict

from pyramidarena.v1 import referee_pb2 as pb
from tests.clients.kits import require
from tests.contests.tournament.test_remote import LINE, invitation
from tests.harness import Run

SERVICE = "pyramidarena.v1.RefereeService"


def grpcurl(*arguments):
    done = subprocess.run(["grpcurl", "-plaintext", *arguments], capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def test_it_lists_the_service_and_completes_the_handshake(tmp_path):
    require("grpcurl")
    with Run(LINE, cwd=tmp_path) as run:
        invited = invitation(run)
        address = invited["ARENA_ADDRESS"]
        assert SERVICE in grpcurl(address, "list").split()
        assert grpcurl(address, "list", SERVICE).split() == [f"{SERVICE}.Play"]
        hello = {"events": [{"hello": {"protocol_version": 1, "token": invited["ARENA_TOKEN"]}}]}
        answers = grpcurl("-d", json.dumps(hello), address, f"{SERVICE}/Play")
    first, _ = json.JSONDecoder().raw_decode(answers)
    welcome = ParseDict(first, pb.PlayResponse()).events[0].welcome
    assert welcome == pb.Welcome(protocol_version=1, name="me", capacity=1)
