"""Looking ahead from the kits that lack the rules, against a real rules service."""

import subprocess

import pytest

from referee.registry import game_box, load_game
from tests.clients import kits
from tests.clients.nginx import free_address
from tests.clients.puppet import end, prompt
from tests.clients.running import ending, launched, local
from tests.harness import ended_afterwards, words

WITH_A_SERVICE = [language for language in kits.GRPC_LANGUAGES if language != "python"]
GAME = load_game("ambush")
STATE = GAME.advance(GAME.start(), "S@b2")
CAPTURE = ("S@a1", "S@f6", "M@c3")


def ahead(*line):
    seen = game_box("ambush").view(GAME).observe(STATE, 1)
    return prompt("ahead", *line, observation=seen, history=[(0, "S@b2")])


@pytest.fixture(scope="module")
def service():
    command = words("rules --listen 127.0.0.1:0")
    with ended_afterwards(command, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().strip()


@pytest.mark.parametrize("language", [*WITH_A_SERVICE, "cpp"])
def test_each_question_is_answered_and_a_refusal_says_why(probe, language, service):
    legal = GAME.legal_actions(STATE, 1)
    with local(probe(language), ARENA_RULES_ADDRESS=service) as (stream, _):
        stream.begin()
        assert "is illegal" in stream.ask(ahead("L@c3")).error
        stream.say(end())
        stream.begin()
        reply = stream.ask(ahead(*CAPTURE))
    guesses, actions, children, first, *rest = reply.action.split(",")
    assert (guesses, int(actions), int(children), first) == ("3", len(legal), len(legal), legal[0])
    names = ("next seat", "score", "value", "turn", "playouts", "points")
    assert dict(zip(names, map(float, rest), strict=True)) == {
        "next seat": 0,
        "score": 1,
        "value": 1,
        "turn": 4,
        "playouts": 5,
        "points": 0.5,
    }


@pytest.mark.parametrize("language", WITH_A_SERVICE)
def test_a_bot_with_no_service_is_told_how_to_get_one(probe, language):
    with local(probe(language)) as (stream, _):
        stream.begin()
        assert "put `rules = true` in bot.toml" in stream.ask(ahead()).error


@pytest.mark.parametrize("language", WITH_A_SERVICE)
def test_a_wrong_address_stops_the_bot_before_any_match(probe, language):
    nobody = free_address()
    with launched(probe(language), nobody, ARENA_RULES_ADDRESS=nobody) as bot:
        status, log = ending(bot)
    assert (status, f"service answers at ARENA_RULES_ADDRESS, {nobody}" in log) == (1, True)
