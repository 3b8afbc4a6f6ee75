"""The kit as a process, against a referee that the tests speak for."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import grpc
import pytest

from pyramidarena.v1 import referee_pb2 as pb
from tests.clients.puppet import PATIENCE, prompt, serving, wire
from tests.harness import ended_afterwards

BOT = """
import asyncio, concurrent.futures, multiprocessing, sys
from arenabot import Bot, run

class Obedient(Bot):
    def act(self, turn):
        return str(eval(turn.legal_actions[0]))

def pools():
    with concurrent.futures.ProcessPoolExecutor(2) as one, multiprocessing.Pool(2) as other:
        return sum(one.map(abs, [-1, -2])) + sum(other.map(abs, [-3]))

def think():
    print("thinking", flush=True)
    return sys.stdin.readline()

run(Obedient)
"""


@contextmanager
def launched(address):
    environment = os.environ | {"ARENA_ADDRESS": address, "ARENA_TOKEN": "secret"}
    environment.pop("GRPC_ENABLE_FORK_SUPPORT", None)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with ended_afterwards([sys.executable, "-c", BOT], env=environment, text=True, **pipes) as bot:
        yield bot


@pytest.fixture(params=["local", "remote"])
def stream(request):
    with (
        tempfile.TemporaryDirectory() as short,
        serving(f"unix:{short}/s" if request.param == "local" else "127.0.0.1:0") as referee,
        launched(referee.address),
    ):
        yield referee.accept()


def test_act_may_make_pools_of_processes_and_run_a_loop(stream):
    stream.begin()
    for _ in range(4):
        assert stream.ask(prompt("pools()")).action == "6"
        assert stream.ask(prompt("asyncio.run(asyncio.sleep(0, 7))")).action == "7"


def test_a_large_batch_of_notes_is_sent_in_messages_that_the_referee_takes(stream):
    ids = [str(number) for number in range(300)]
    stream.say(*[pb.RefereeEvent(match_start={"match_id": id, "game": "ambush"}) for id in ids])
    assert len(stream.hear()) == len(ids)
    asked = {"legal_actions": ["turn.note(chr(0x1F53A) * 1000)"]}
    stream.say(*[pb.RefereeEvent(prompt={"match_id": id, **asked}) for id in ids])
    replies = []
    while len(replies) < len(ids):
        events = stream.hear()
        assert pb.PlayRequest(events=events).ByteSize() <= 2**20
        replies += [(event.reply.match_id, len(event.reply.note)) for event in events]
    assert replies == [(id, 1000) for id in ids]


def start_thinking(stream, bot):
    stream.begin()
    stream.say(prompt("think()"))
    assert bot.stdout.readline() == "thinking\n"


def test_a_remote_bot_that_is_cut_off_while_it_thinks_dials_again():
    with (
        serving("127.0.0.1:0") as referee,
        socket.create_server(("127.0.0.1", 0)) as entrance,
        launched(f"127.0.0.1:{entrance.getsockname()[1]}") as bot,
    ):
        with wire(entrance, referee.address):
            start_thinking(referee.accept(), bot)
        print(file=bot.stdin, flush=True)
        with wire(entrance, referee.address):
            stream = referee.accept()
            stream.begin()
            assert stream.ask(prompt("1 + 1")).action == "2"


@pytest.mark.parametrize(("code", "status"), [("OK", 0), ("ABORTED", 1)])
def test_a_remote_bot_learns_how_its_stream_ended_while_it_thought(code, status):
    with serving("127.0.0.1:0") as referee, launched(referee.address) as bot:
        stream = referee.accept()
        start_thinking(stream, bot)
        stream.close(grpc.StatusCode[code], "that is all")
        with pytest.raises((StopIteration, grpc.RpcError)):
            stream.hear()
        log = bot.communicate("\n", timeout=PATIENCE)[1]
    assert (bot.returncode, "Trying again" in log) == (status, False)
