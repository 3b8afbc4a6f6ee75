"""Two matches that differ only in one seat's secret look the same on the other seat's wire."""

import asyncio
from random import Random

import pytest

from referee.clock import parse_time_control
from referee.match import Match
from referee.registry import game_box, load_game
from tests.referee.client import hello, referee, say


async def listen(stream, choose):
    heard = []
    while not (heard and heard[-1].HasField("match_end")):
        for event in (await stream.read()).events:
            heard.append(event)
            if event.HasField("match_start"):
                await say(stream, ready={"match_id": "m"})
            elif event.HasField("prompt"):
                prompt = event.prompt
                reply = {"match_id": "m", "prompt_id": prompt.prompt_id, "action": choose(prompt)}
                await say(stream, reply=reply)
                prompt.ClearField("seconds_left")
                prompt.ClearField("last_charge_seconds")
    return heard


def wire_of_other_seat(game, supervisor, secret, later):
    """All that the other seat is sent, when `supervisor` answers first with `secret`."""

    async def scenario():
        async with referee() as (lobby, channel):
            # Taking turns, one seat is prompted after the other's secret answer is in.
            sessions = [lobby.expect(name, takes_turns=True) for name in "ab"]
            streams = [await hello(channel, session.token) for session in sessions]
            for stream in streams:
                await stream.read()
            rules = load_game(game)
            match = Match(rules, parse_time_control("60s+1s"))
            lobby.seat("m", match, game_box(game).view(rules), sessions, [1, 2], lambda table: None)
            players = [player(seat, secret if seat == supervisor else None) for seat in (0, 1)]
            return (await asyncio.gather(*map(listen, streams, players)))[1 - supervisor]

    def player(seat, first):
        random = Random(seat)

        def choose(prompt):
            if prompt.history_start + len(prompt.history) == 0:
                return first or prompt.legal_actions[0]
            return later(prompt, random)

        return choose

    return asyncio.run(scenario())


def peaceful(prompt, random):
    if prompt.history_start > 60:
        return "forfeit"
    return random.choice([action for action in prompt.legal_actions if "x" not in action])


def warlike(prompt, random):
    attacks = [action for action in prompt.legal_actions if "x" in action]
    return random.choice(attacks or prompt.legal_actions)


def first_difference(one, other):
    return next(event for event, twin in zip(one, other, strict=False) if event != twin)


SETUPS = [
    ("martian-stratego", "RYGB", "YGBR"),
    ("martian-stratego-scrambled", "RYGB/GBRY", "YGBR/RYGB"),
]


@pytest.mark.parametrize("supervisor", [0, 1])
@pytest.mark.parametrize(("game", "secret", "other"), SETUPS)
def test_colours_never_show_without_an_attack(game, secret, other, supervisor):
    one, two = (wire_of_other_seat(game, supervisor, setup, peaceful) for setup in (secret, other))
    assert len(one) > 30
    assert one == two


@pytest.mark.parametrize(("game", "secret", "other"), SETUPS)
def test_colours_first_show_at_an_attack(game, secret, other):
    one, two = (wire_of_other_seat(game, 0, setup, warlike) for setup in (secret, other))
    assert any("x" in played.action for played in first_difference(one, two).prompt.history)


@pytest.mark.parametrize("supervisor", [0, 1])
@pytest.mark.parametrize(
    ("game", "secret", "other"),
    [
        ("infiltrate", "SSMMLLL", "M"),
        ("pyramid-ball", "www/.../...", ".../.../..."),
        ("pyramid-ball-advanced", "www/.../...", ".../.../..."),
    ],
)
def test_a_pending_answer_shows_only_once_both_are_in(game, secret, other, supervisor):
    def resign(prompt, random):
        return "forfeit"

    one, two = (wire_of_other_seat(game, supervisor, answer, resign) for answer in (secret, other))
    assert [event.WhichOneof("event") for event in one[:2]] == ["match_start", "prompt"]
    assert one[:2] == two[:2]
    assert secret in str(first_difference(one, two))
