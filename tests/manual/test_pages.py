"""The manual's pages, against the real thing."""

import asyncio
import re
import tomllib

import grpc
import pytest
from google.protobuf import json_format

from arena.model.settings import Limits
from arena.play.host.match_host import hosting
from pyramidarena.v1 import referee_pb2 as pb
from pyramidarena.v1.referee_pb2_grpc import RefereeServiceStub
from referee.clock import parse_time_control
from referee.registry import game_box, load_game
from referee.solo import SoloMatch
from tests.check.checking import checked
from tests.harness import ROOT
from tests.manual.pages import blocks, page


class ResignsSoon(SoloMatch):
    def stand_in(self, seat):
        if seat != self.seat:
            self.answer(seat, "forfeit" if self.actions else "S@c3", 0)


async def referee(host):
    lobby = host.lobby
    session = lobby.expect("mybot", token="s3cret")
    while not session.stream:
        await asyncio.sleep(0.01)
    match = ResignsSoon(load_game("ambush"), parse_time_control("10s+0.1s"), seat=1)
    await host.play("37793b09f8236f11", match, [None, session], [0, 4815162342])
    with lobby:
        session.dismiss()


async def hold(exchange):
    async with hosting(Limits()) as host, grpc.aio.insecure_channel(host.pool.address) as channel:
        refereeing = asyncio.create_task(referee(host))
        stream = RefereeServiceStub(channel).Play()
        for speaker, text in exchange:
            if speaker == "Bot":
                await stream.write(json_format.Parse(text, pb.PlayRequest()))
            else:
                shown = json_format.Parse(text, pb.PlayResponse())
                said = await stream.read()
                assert json_format.MessageToDict(said) == json_format.MessageToDict(shown)
        assert await stream.read() is grpc.aio.EOF
        assert await stream.code() == grpc.StatusCode.OK
        await refereeing


def test_the_exchange_is_what_the_referee_says():
    game_box("ambush").view(load_game("ambush"))  # makes its observation known
    pattern = r"^\*\*(Bot|Referee):\*\*.*?```json\n(.*?)```"
    exchange = re.findall(pattern, page("protocol.md"), re.MULTILINE | re.DOTALL)
    assert len(exchange) == 7
    asyncio.run(hold(exchange))


@pytest.mark.parametrize("number", [0, 1])
def test_the_kits_examples_pass_the_check(tmp_path, number):
    examples = [text for language, text in blocks("python-kit.md") if language == "python"]
    (tmp_path / "bot.py").write_text(examples[number])
    report = checked(tmp_path / "bot.py", "ambush")
    assert report.passed, report.text


def test_the_tutorials_install_command_has_no_placeholder():
    commands = re.findall(r"pip install .*", page("author.md"))
    assert commands
    assert [command for command in commands if re.search(r"[A-Z]+_[A-Z]+", command)] == []


def test_the_package_ships_its_licence():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (name,) = project.get("license-files", [])
    assert (ROOT / name).read_text(encoding="utf-8").startswith(f"{project['license']} License")


def test_the_readme_credits_the_designer_that_each_games_rules_name():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    rules = list(ROOT.glob("referee/games/*/rules.md"))
    assert len(rules) == 5
    for path in rules:
        credit = re.search(rf"{path.parent.name}/rules\.md\) \|.*?\| (.+?) \|", readme)
        assert credit and credit[1] in path.read_text(encoding="utf-8")


def test_the_results_page_warns_against_a_network_disk():
    assert re.search(r"write-ahead log[^.]*network disk", page("running.md"))
