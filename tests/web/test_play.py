"""Playing, over HTTP, against real bot processes."""

import asyncio
import socket
import subprocess
import time

import psutil
import pytest
from click.testing import CliRunner

from arena.cli import main
from arena.web.play import game as human_game
from arena.web.play import games
from arena.web.play.opponents import built_in
from referee.registry import load_game
from support.commands import wait_for
from tests.web.stage import serving

START = {"game": "martian-stratego", "opponent": "random", "seat": 1}


def update_with(server, game, key):
    while not (update := server.get(f"{game}.json").json())[key]:
        time.sleep(0.05)
    return update


def test_a_person_sees_their_own_seat_may_slip_and_may_resign(server):
    process = psutil.Process(server.process.pid)
    before = set(process.children())
    game = server.post("play", START).json()["page"].removesuffix(".html")
    prompt = update_with(server, game, "prompt")["prompt"]["id"]
    assert server.post(f"{game}/preview", {"prompt": prompt, "action": "BGYR"}).json()["parts"]
    refused = server.post(f"{game}/action", {"prompt": prompt, "action": "RRRR"}).json()
    assert "once in each of" in refused["refusal"]
    answer = {"prompt": prompt, "action": "BGYR"}
    assert server.post(f"{game}/action", answer, Origin="http://other.example").status == 403
    assert server.post(f"{game}/action", answer).json() == {}
    assert "no longer open" in server.post(f"{game}/action", answer).json()["refusal"]

    update = update_with(server, game, "prompt")
    assert [move["action"] for move in update["views"]["you"]["moves"][:2]] == ["?", "BGYR"]
    assert '"all"' not in server.get(f"{game}.html").text
    assert set(process.children()) > before

    server.post(f"{game}/action", {"prompt": update["prompt"]["id"], "action": "forfeit"})
    assert update_with(server, game, "ending")["ending"] == ["random won", "You resigned."]
    assert '"all"' in server.get(f"{game}.html").text
    wait_for(lambda: set(process.children()) <= before)


@pytest.mark.parametrize("origin", [None, "null", "http://other.example", "http://127.0.0.1:1"])
def test_only_our_own_pages_may_start_a_game(server, origin):
    assert server.post("play", START, Origin=origin).status == 403


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (START | {"game": "chess"}, 400),
        (START | {"game": "\ud800"}, 400),
        (START | {"opponent": "python -c 1"}, 400),
        (START | {"seat": 2}, 400),
        (START | {"seat": True}, 400),
        (START | {"match": "abc", "move": 1}, 404),
        (START | {"match": "\ud800"}, 404),
        (START | {"match": 1}, 400),
        ([], 400),
        (b"\xff", 400),
        (b"[" * 4000, 400),
        (START | {"game": "x" * 5000}, 413),
    ],
    ids=lambda value: ascii(value)[:60],
)
def test_a_bad_start_is_refused_with_a_reason(server, body, status):
    answer = server.post("play", body)
    assert answer.status == status
    assert answer.json()["error"]


@pytest.mark.parametrize(
    ("headers", "is_let_in"),
    [
        ({"Sec-Fetch-Site": "same-origin"}, True),
        ({"Content-Type": "application/json"}, True),
        ({"Sec-Fetch-Site": "same-site", "Content-Type": "application/json"}, False),
        ({"Content-Type": "text/plain"}, False),
        ({"Origin": "http://other.example:8080", "Content-Type": "application/json"}, False),
    ],
)
def test_a_proxy_may_drop_the_port_from_host(server, headers, is_let_in):
    proxied = {"Host": "arena.example", "Origin": "http://arena.example:8080"}
    answer = server.post("play", START | {"seat": 9}, **proxied | headers)
    assert answer.status == (400 if is_let_in else 403)
    assert is_let_in or "proxy_set_header Host $http_host" in answer.text


def test_a_client_that_leaves_in_mid_post_prints_no_traceback(tmp_path):
    with serving(tmp_path, stderr=subprocess.PIPE) as server:
        with socket.create_connection(("127.0.0.1", server.port)) as client:
            head = "POST /play HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
            client.sendall(f"{head}Content-Length: 99\r\nExpect: 100-continue\r\n\r\n".encode())
            assert b"100 Continue" in client.recv(99)
        assert server.get("games.html").status == 200
        server.process.terminate()
        assert "Traceback" not in server.process.stderr.read()


def test_a_game_from_a_replay_has_its_position_and_only_the_seats_secrets(server, matches):
    match = matches["martian-stratego"]
    actions = [action for _, action in match.record.actions]
    assert actions[0] not in server.get(f"play.html?match={match.fixture.id}&move=4").text
    start = START | {"match": match.fixture.id}
    for move, why in [(1, "takes 2 actions"), (-1, "Choose a move"), (len(actions), "Choose a")]:
        assert why in server.post("play", start | {"move": move}).json()["error"]
    game = server.post("play", start | {"move": 4}).json()["page"].removesuffix(".html")
    update = update_with(server, game, "prompt")
    assert [move["action"] for move in update["views"]["you"]["moves"][:4]] == ["?", *actions[1:4]]
    server.post(f"{game}/action", {"prompt": update["prompt"]["id"], "action": "forfeit"})


@pytest.mark.parametrize(
    ("bot", "why"),
    [("remote", "can't be remote"), ("greedy=random", "is taken"), ("nobody.py", "nobody.py")],
)
def test_a_bot_that_cant_be_offered_is_a_clear_error(tmp_path, bot, why):
    result = CliRunner().invoke(main, ["serve", str(tmp_path), "--port", "0", "--bot", bot])
    assert result.exit_code == 2
    assert why in result.stderr


def test_open_games_are_bounded_and_abandoned_ones_make_way(monkeypatch):
    monkeypatch.setattr(human_game, "IDLE_SECONDS", 0)

    async def scene():
        room, game = games.HumanGames(1), load_game("ambush")
        first = room.start(game, built_in()["random"], 0)
        with pytest.raises(games.Full):
            room.start(game, built_in()["random"], 0)
        first.seen_at -= games.ABANDONED_SECONDS
        second = room.start(game, built_in()["random"], 0)
        await asyncio.gather(first.closed(), second.closed())
        assert "needed its place" in first.so_far().ending[1]
        assert "no move" in second.so_far().ending[1]

    asyncio.run(scene())
