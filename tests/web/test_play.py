"""Playing, over HTTP, against real bot processes."""

import asyncio
import time

import psutil
import pytest

from arena.web.play import game as human_game
from arena.web.play import games
from referee.registry import load_game

START = {"game": "martian-stratego", "opponent": "random", "seat": 1}


def news_with(server, game, key):
    while not (news := server.get(f"{game}.json").json())[key]:
        time.sleep(0.05)
    return news


def test_a_person_sees_their_own_seat_may_slip_and_may_resign(server):
    game = server.post("play", START).json()["page"].removesuffix(".html")
    prompt = news_with(server, game, "prompt")["prompt"]["id"]
    assert server.post(f"{game}/preview", {"prompt": prompt, "action": "BGYR"}).json()["parts"]
    refused = server.post(f"{game}/action", {"prompt": prompt, "action": "RRRR"}).json()
    assert "once in each of" in refused["refusal"]
    answer = {"prompt": prompt, "action": "BGYR"}
    assert server.post(f"{game}/action", answer, Origin="http://other.example").status == 403
    assert server.post(f"{game}/action", answer).json() == {}
    assert "no longer open" in server.post(f"{game}/action", answer).json()["refusal"]

    news = news_with(server, game, "prompt")
    assert [move["action"] for move in news["views"]["you"]["moves"][:2]] == ["?", "BGYR"]
    assert '"all"' not in server.get(f"{game}.html").text
    assert psutil.Process(server.process.pid).children()

    server.post(f"{game}/action", {"prompt": news["prompt"]["id"], "action": "forfeit"})
    assert news_with(server, game, "ending")["ending"] == ["random won", "You resigned."]
    assert '"all"' in server.get(f"{game}.html").text
    while psutil.Process(server.process.pid).children():
        time.sleep(0.05)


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


def test_open_games_are_bounded_and_abandoned_ones_make_way(monkeypatch):
    monkeypatch.setattr(games, "MOST_OPEN", 1)
    monkeypatch.setattr(human_game, "IDLE_SECONDS", 0)

    async def scene():
        room, game = games.HumanGames(), load_game("ambush")
        first = room.start(game, "random", 0)
        with pytest.raises(games.Full):
            room.start(game, "random", 0)
        first.seen_at -= games.ABANDONED_SECONDS
        second = room.start(game, "random", 0)
        await asyncio.gather(first.closed(), second.closed())
        assert "needed its place" in first.snapshot().closed_because
        assert "no move" in second.snapshot().closed_because

    asyncio.run(scene())
