"""Looking ahead, the built-ins and the environments, in games with chance."""

import os
import subprocess
import sys

import pytest
from pettingzoo.test import api_test

from arenabot.bridge.lookahead import Lookahead
from arenabot.builtin import builtin
from arenabot.learning import gymnasium_env, pettingzoo_env
from arenabot.local import LocalSeat
from arenabot.rules.service import Rules
from pyramidarena.v1 import referee_pb2 as pb
from referee.encoding import NoEncoding
from referee.game_variables import game_variables
from referee.match import Match
from referee.net.events import SeatEvents
from referee.registry import load_view, named_game
from tests.game_files import BLUFF, CLIMB, IMAGINE, RELAY, variant


def seated(file, start):
    """The match after these actions, its view, and the seat that is to act."""
    view = load_view(named_game(file))
    match = Match(view.game, None, start=start.split())
    match.begin()
    return match, view, match.take_unasked()[-1]


def lookahead(file, start):
    match, view, seat = seated(file, start)
    events = SeatEvents("m", match, view, seat, 1)
    begun, asked = pb.PlayResponse.FromString(events.start() + events.prompt(1)).events
    answerer = Lookahead(Rules(), begun.match_start)
    answerer.follow(asked.prompt)
    return answerer


def choice(name, file, start):
    match, view, seat = seated(file, start)
    errors = []
    bot = LocalSeat(builtin(name), match, view, seat, 1, lambda _, error: errors.append(error))
    return bot.decide(match.legal_actions(seat), True) or str(errors[0])


def test_the_rules_service_gives_chance_s_outcomes_and_their_odds():
    ask = lookahead(RELAY, "5 run walk walk 3").answer
    assert ask("imagine 1")[:3] == ["position 1 2 -3.0", "legal run walk", "scores 5 2 2"]
    assert ask("advance 1 run run run") == [
        *("position 2 -1 -3.0 run", "legal 1 3 5", "probabilities 0.1 0.3 0.6", "scores 8 5 5"),
        "done",
    ]
    assert [line[-1] for line in ask("expand 2") if line.startswith("position")] == ["1", "3", "5"]
    assert "its outcomes are 1, 3, 5" in ask("advance 2 forfeit")[0]
    # After two more laps, a seat expects 2 * (3.9 + 2) / 2 more.
    assert float(ask("playouts 300 0 2")[1].split()[1]) == pytest.approx(8 + 5.9, abs=0.4)


def test_what_looking_ahead_lacks_is_said(tmp_path):
    assert "imagine(self, observation" in lookahead(BLUFF, "king jack").answer("imagine 1")[0]
    assert "imagine(self, observation" in choice("search", BLUFF, "king jack")
    file = variant(BLUFF, tmp_path, "", IMAGINE)
    assert [choice("search", file, f"{card} queen") for card in ("wizard", "jack")] == [
        "high",
        "low",
    ]


@pytest.mark.parametrize("name", ["greedy", "search"])
def test_the_built_ins_play_the_roll(name):
    assert [choice(name, RELAY, f"1 run run run {roll}") for roll in "15"] == ["walk", "run"]


def test_a_launched_bot_gets_the_file_from_its_environment():
    named_game(CLIMB)
    code = "import arenabot, referee.registry as r; print(r.load_game('climb').start().data)"
    env = os.environ | game_variables()
    assert b"'steps': [0, 0]" in subprocess.check_output([sys.executable, "-c", code], env=env)


def rolls(env, seed):
    env.reset(seed=seed)
    while not env.step(0)[2]:
        pass
    return [action for seat, action in env.record()["actions"] if seat == -1]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_environment_s_seed_gives_its_luck():
    env = gymnasium_env(str(RELAY), "greedy", laps=12)
    assert rolls(env, 1) == rolls(env, 1) != rolls(env, None) != rolls(env, 2)
    every = pettingzoo_env(str(RELAY))
    api_test(every, num_cycles=20)

    def first_roll(seed):
        every.reset(seed=seed)
        return every.last()[0]["observation"].item()

    assert list(map(first_roll, range(9))) == list(map(first_roll, range(9)))
    assert len(set(map(first_roll, range(9)))) > 1
    with pytest.raises(NoEncoding, match="the class attribute `encoding`"):
        gymnasium_env(str(CLIMB))
