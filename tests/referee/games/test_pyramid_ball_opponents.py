"""`greedy` and `search` at Pyramid Ball, on a clock that ticks once each time it is read."""

from itertools import count
from random import Random

import pytest

from arenabot import clock
from arenabot.builtin.pyramid_ball import greedy, search
from referee.games.pyramid_ball.rules import AdvancedPyramidBall, PyramidBall
from tests.referee.games.pyramid_ball_positions import ADVANCED, BASIC, STILL, ball, position


@pytest.fixture(autouse=True)
def ticks(monkeypatch):
    ticks = count()
    monkeypatch.setattr(clock, "now", lambda: next(ticks))
    return ticks


def searching(ticks):
    return lambda *turn: search(*turn, clock.now() + ticks)


def at_random(game, state, seat, random):
    return game.random_action(state, seat, random)


def states(game, bots, seed):
    """The states of a match, with every action checked."""
    random = Random(seed)
    played = [game.start()]
    while seats := game.to_act(state := played[-1]):
        played.append(game.play(state, *(bots[seat](game, state, seat, random) for seat in seats)))
    return played


def score(game, bot, other, matches):
    """The share of the matches that `bot` wins, taking each seat in turn."""
    wins = 0
    for seed in range(matches):
        seat = seed % 2
        end = states(game, (other, bot) if seat else (bot, other), seed)[-1]
        wins += game.ranks(end)[1 - seat] == 2
    return wins / matches


@pytest.mark.parametrize("ticks_allowed", [-1, 30])
def test_they_answer_every_kind_of_decision_legally(ticks_allowed):
    game = AdvancedPyramidBall({"toss": True})
    played = [
        s for seed in range(3) for s in states(game, (greedy, searching(ticks_allowed)), seed)
    ]
    assert {s.decision for s in played} == {"toss", "side", "program", "place", "pick", "over"}


def test_greedy_follows_its_seed_and_reads_no_clock(ticks):
    game = PyramidBall({"toss": True})
    assert states(game, (greedy, greedy), 5) == states(game, (greedy, greedy), 5)
    assert next(ticks) == 0


def test_search_stops_at_its_deadline(ticks):
    search(BASIC, BASIC.start(), 0, Random(0), deadline=100)
    assert next(ticks) == 101


def test_search_ends_without_a_deadline():
    state = position("a1 d7 g4 a8 a2 a3", "0M")
    program = search(BASIC, state, 0, Random(0), deadline=float("inf"))
    assert BASIC.play(state, program, STILL).scores == (1, 0)


@pytest.mark.parametrize("column", ["a", "d"])
def test_greedy_gets_a_loose_ball_from_under_a_scorer(column):
    loose = column + "8"
    state, random = position(f"{loose} d4 g4 {column}7 g2 g3", loose), Random(0)
    for _ in range(3):
        if state.loose_ball:
            state = ADVANCED.play(state, STILL, greedy(ADVANCED, state, 1, random))
    assert ball(state) == "1S"


def test_greedy_beats_random_and_search_beats_greedy():
    assert score(BASIC, greedy, at_random, 60) > 0.65
    assert score(BASIC, searching(300), greedy, 40) > 0.6
