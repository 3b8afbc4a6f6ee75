"""The Play page with the bots of `arena serve --bot`, and from positions that no bot could make."""

import subprocess
import time
import zipfile

import pytest

from arena.model.fixture import Fixture
from arena.model.results import Played
from referee.clock import SECOND, parse_time_control
from referee.match import Match
from referee.registry import load_game
from tests.web.stage import BOTS, played, serving, writing

BOT = """
import time
from arenabot import Bot, run
{}
class Mine(Bot):
    def act(self, turn):
        {}
run(Mine)
"""


def start(server, game="ambush", opponent="mine", seat=1, **position):
    answer = server.post("play", {"game": game, "opponent": opponent, "seat": seat, **position})
    return answer.json()["page"].removesuffix(".html")


def awaited(server, game):
    """The game, once it is over or the person is to act."""
    while not ((now := server.get(f"{game}.json").json())["prompt"] or now["ending"]):
        time.sleep(0.05)
    return now


def actions(now):
    return [move["action"] for move in now["views"]["you"]["moves"]]


def resign(server, game):
    assert server.post(f"{game}/action", {"prompt": 0, "action": "forfeit"}).json() == {}


@pytest.mark.slow
@pytest.mark.parametrize("form", ["built", "zipped"])
def test_each_game_is_against_the_bot_as_it_is_now(tmp_path, form):
    def edit(action):
        code = BOT.format("", f"return {action!r}")
        if form == "zipped":
            with zipfile.ZipFile(bot, "w") as archive:
                archive.writestr("bot.py", code)
                archive.writestr("bot.toml", 'command = "python bot.py"')
        else:
            bot.mkdir(exist_ok=True)
            (bot / "source.txt").write_text(code)
            (bot / "bot.toml").write_text('build = "cp source.txt a.py"\ncommand = "python a.py"')

    bot = tmp_path / ("mine.zip" if form == "zipped" else "mine")
    edit("S@a1")
    with serving(tmp_path / "results", "--bot", bot, "--no-sandbox") as server:
        assert actions(awaited(server, start(server))) == ["S@a1"]
        edit("S@b2")
        assert actions(awaited(server, start(server))) == ["S@b2"]
        if form == "built":
            (bot / "source.txt").unlink()
            now = awaited(server, start(server))
            assert now["ending"] == ["mine could not be built"]
            assert "source.txt" in now["errors"][0]


def test_a_bot_that_fails_as_it_starts_has_its_error_told_and_a_strangers_only_to_us(tmp_path):
    code = BOT.format("raise LookupError('no such' + ' model')", "pass")
    (tmp_path / "mine.py").write_text(code)
    with zipfile.ZipFile(tmp_path / "theirs.zip", "w") as archive:
        archive.writestr("bot.py", code)
        archive.writestr("bot.toml", 'command = "python bot.py"')
    bots = "--bot", "mine.py", "--bot", "theirs.zip", "--no-sandbox"
    with serving("results", *bots, cwd=tmp_path, stderr=subprocess.PIPE) as server:
        now = ended(server, "mine")
        assert now["ending"] == ["mine could not start"]
        assert "LookupError: no such model" in now["errors"][0]
        assert "no such model" not in str(ended(server, "theirs"))
        server.process.terminate()
        assert "no such model" in server.process.stderr.read().partition("theirs failed")[2]


def ended(server, opponent):
    """The person has the first move, and makes none."""
    game = start(server, opponent=opponent, seat=0)
    while not (now := server.get(f"{game}.json").json())["ending"]:
        time.sleep(0.05)
    return now


def fouled():
    """A match of Pyramid Ball in which seat 0 is late once."""
    game = load_game("pyramid-ball")
    match = Match(game, parse_time_control("1s/move"))
    match.begin()
    for answers in ([(".../.../...", 2 * SECOND), (".../.../...", 0)], [("forfeit", 0)] * 2):
        for seat, (action, took) in zip(match.take_unasked(), answers, strict=True):
            match.start_clock(seat, 0)
            match.answer(seat, action, took)
    fixture = Fixture(game.id, BOTS[:2], 1)
    return Played(fixture, 0, match.record(fixture.id, fixture.bots), True, {})


def test_a_game_goes_on_after_a_foul_or_one_of_three_seats_forfeit(tmp_path):
    foul, three = fouled(), played("capture-the-flag-3p", BOTS, most=3)
    assert foul.record.actions[0] == (0, "foul") and three.record.actions[3] == (0, "forfeit")
    with writing(tmp_path) as store:
        store.add([foul, three])
    with serving(tmp_path) as server:
        for match, move in [(foul, 2), (three, 4)]:
            position = {"match": match.fixture.id, "move": move}
            game = start(server, match.fixture.game, "greedy", 1, **position)
            before = [action for _, action in match.record.actions[:move]]
            assert len(actions(server.get(f"{game}.json").json())) == move
            now = awaited(server, game)
            assert actions(now)[move - 1] == before[-1]
            answer = {"prompt": now["prompt"]["id"], "action": now["prompt"]["example"]}
            assert server.post(f"{game}/action", answer).json() == {}
            now = awaited(server, game)
            assert now["played"] >= move + 2 and not now["errors"]
            resign(server, game)
        assert "Seat 0" not in server.get(f"play.html?match={three.fixture.id}&move=4").text
        gone = {"game": three.fixture.game, "opponent": "random", "seat": 0} | position
        assert "had forfeited" in server.post("play", gone).json()["error"]
